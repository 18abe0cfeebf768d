"""What every widget shares: a view, controls that show their errors, and stoppable work."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from html import escape
from typing import Any, TypeVar

import ipywidgets as ipw

from .. import progress
from ..checking.guard import Stopped, interrupt
from ..drawing.picture import DESK
from ..drawing.scene import Scene
from ..errors import describe
from .view import View

T = TypeVar("T")
Action = Callable[[], object]


class Panel(ipw.VBox):
    """Subclasses lay out `children`, and draw in `redraw`."""

    def __init__(self) -> None:
        # Each widget is a round trip to the browser, so the controls share a layout and styles.
        self.shared = {"layout": ipw.Layout()}
        self.styles: dict[type, Any] = {}
        super().__init__(**self.shared, _dom_classes=["mv-root"])
        self.owned: list[Any] = [self.shared["layout"]]
        self.size: tuple[float, float] = DESK
        self.presenting = False
        self.worker: threading.Thread | None = None
        self.applying = threading.RLock()
        self.setting = False
        self.view = View(**self.shared)
        self.view.on_msg(self.on_message)
        self.owned.append(self.view)
        self.message = self.control(ipw.HTML, "mv-message")
        self.stop_button = self.button("stop", "Stop the search", self.stop, "mv-off")

    def redraw(self) -> None:
        raise NotImplementedError

    def clicked(self, hit: str) -> None:
        """A click on the picture; `hit` is empty for the background."""

    def typed(self, hit: str, text: str) -> None:
        """Text entered in the picture."""

    def still(self) -> Scene:
        """The picture with its sentence, for a notebook that is read without a kernel."""
        return self.view.frames.frame(self.view.step).captioned()

    def on_message(self, _view: View, message: dict[str, Any], _buffers: object) -> None:
        with self.guarded():
            if message["type"] == "frames":
                self.view.send(self.view.frames.batch(message["want"]))
            elif message["type"] == "size":
                self.resized(message["width"], message["height"])
            elif message["type"] == "click":
                self.clicked(message["id"])
            else:
                self.tell("")
                self.typed(message["id"], message["text"])

    def resized(self, width: int, height: int) -> None:
        """The browser gives a height only when presenting."""
        fits = not height and not self.presenting and 0 <= min(width, 1100) - self.size[0] < 60
        if not fits:
            self.size = max(width if height else min(width, 1100), 320), max(height or DESK[1], 200)
            self.presenting = bool(height)
            self.redraw()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Show an error in the widget: ipywidgets would send it to a log that nobody reads."""
        try:
            yield
        except Exception as error:
            self.tell(describe(error))
        except KeyboardInterrupt:
            self.stop()

    def tell(self, text: str, role: str = "alert") -> None:
        self.message.value = f'<p role="{role}">{escape(text)}</p>' if text else ""

    def work(self, compute: Callable[[], T], apply: Callable[[T], object]) -> None:
        """Compute, then apply. After a second, the work goes on behind a stop button."""

        def report(text: str) -> None:
            if self.worker is threading.current_thread():
                self.tell(text, "note")

        def run() -> None:
            progress.listener.set(report)
            with suppress(Stopped):
                with self.guarded():
                    result = compute()
                    with self.applying:
                        if self.worker is worker:
                            self.tell("")
                            apply(result)
                with self.applying:
                    if self.worker is worker:
                        self.end_work()

        self.end_work()
        self.worker = worker = threading.Thread(target=run, daemon=True)
        worker.start()
        worker.join(1)
        with self.applying:
            if self.worker is worker:
                self.tell("Working…", "note")
                self.stop_button.remove_class("mv-off")

    def end_work(self) -> None:
        with self.applying:
            if self.worker and self.worker is not threading.current_thread():
                interrupt(self.worker)
            self.worker = None
            self.stop_button.add_class("mv-off")
            self.sync_controls()

    def sync_controls(self) -> None:
        """Make the controls agree with the picture, after work that failed or was stopped."""

    def stop(self) -> None:
        self.end_work()
        self.tell("Stopped. Nothing has changed.", "note")

    def control(self, kind: Any, classes: str = "", **traits: Any) -> Any:
        if kind in self.styles:
            traits["style"] = self.styles[kind]
        control = kind(**self.shared, _dom_classes=classes.split(), **traits)
        self.owned.append(control)
        if hasattr(control, "style") and kind not in self.styles:
            self.styles[kind] = control.style
            self.owned.append(control.style)
        return control

    def bar(self, classes: str, *controls: Any) -> Any:
        return self.control(ipw.Box, f"mv-bar {classes}", children=controls)

    def handler(self, act: Action) -> Callable[[object], None]:
        def handle(_event: object) -> None:
            if not self.setting:
                with self.guarded():
                    self.tell("")
                    act()

        return handle

    def button(self, text: str, tip: str, act: Action, classes: str = "", **traits: Any) -> Any:
        button = self.control(ipw.Button, classes, description=text, tooltip=tip, **traits)
        button.on_click(self.handler(act))
        return button

    def toggle(self, text: str, tip: str, act: Action, on: bool = False) -> Any:
        toggle = self.control(ipw.ToggleButton, description=text, tooltip=tip, value=on)
        toggle.observe(self.handler(act), "value")
        return toggle

    def menu(self, name: str, options: Sequence[str], act: Action, classes: str = "") -> Any:
        menu = self.control(ipw.Dropdown, classes, description=name, options=options)
        menu.observe(self.handler(act), "value")
        return menu

    def put(self, control: Any, value: object) -> None:
        """Set a control without acting as if the user had."""
        self.setting = True
        try:
            control.value = value
        finally:
            self.setting = False

    def close(self) -> None:
        if getattr(self, "worker", None):
            self.end_work()
        for widget in reversed(getattr(self, "owned", ())):
            widget.close()
        super().close()
