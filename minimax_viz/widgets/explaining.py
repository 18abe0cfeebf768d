"""A panel that can give way to a dry run, and come back."""

from typing import Any

from ..run import Run
from .dry_run import DryRun
from .panel import Panel


class Explaining(Panel):
    page: list[Any]  # its own children
    explainer: DryRun | None = None

    def explain_with(self, run: Run, options: dict[str, Any], step: int) -> None:
        self.come_back()
        self.explainer = DryRun(run, options, self.come_back)
        self.explainer.step = step
        self.children = [self.explainer]

    def come_back(self) -> None:
        if self.explainer:
            self.children = self.page
            self.explainer.close()
            self.explainer = None

    def close(self) -> None:
        self.come_back()
        super().close()
