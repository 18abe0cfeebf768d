"""The Python end of the try page: it is sent an address, and answers with a widget."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

import comm

import minimax_viz as mv
from minimax_viz.core.errors import describe

from .address import NAMES, SEARCH, SHAPE, VIEW, Address, after_edit, options, source_of, spelled


class Page:
    def __init__(self, channel: Any) -> None:
        self.channel = channel
        self.widgets: dict[frozenset[tuple[str, str]], Any] = {}  # so that going back loses nothing

    def load(self, query: str) -> None:
        address = dict(parse_qsl(query, keep_blank_values=True))
        known = {name: text for name, text in address.items() if name in NAMES}
        text = known.get("tree", known.get("board", ""))
        answer = {"text": text, "message": "", "canPractise": False}
        if unknown := sorted(address.keys() - NAMES):
            answer["message"] = f"Not an option, and so left out: {', '.join(unknown)}."
        try:
            if text.strip():
                widget = self.widget_for(known)
                answer |= {"widget": widget.model_id, "canPractise": not hasattr(widget, "rows")}
        except mv.InputError as error:
            answer |= {"message": error.worded(spelled), "canPractise": "practice" in known}
        except Exception as error:
            answer["message"] = describe(error)
        self.channel.send(answer)

    def widget_for(self, address: Address) -> Any:
        key = frozenset(address.items())
        if key not in self.widgets:
            self.widgets[key] = self.new_widget(address)
        return self.widgets[key]

    def new_widget(self, address: Address) -> Any:
        source, search = source_of(address), options(address, SEARCH)
        if getattr(source, "unknown", None) is not None:
            return mv.what_if(address["tree"], **options(address, SHAPE), **search)
        if "practice" in address:
            return mv.practice(source, mode=address["practice"] or "predict", **search)
        dry_run = mv.dry_run(source, **options(address, VIEW), **search)
        self.follow(dry_run, address)
        return dry_run

    def follow(self, dry_run: Any, address: Address) -> None:
        """Keep the address in step with the edits."""
        last = dry_run.run

        def redrawn(_change: object) -> None:
            nonlocal last
            if dry_run.run is not last:
                last, edited = dry_run.run, after_edit(address, dry_run)
                self.widgets = {k: w for k, w in self.widgets.items() if w is not dry_run}
                self.widgets[frozenset(edited.items())] = dry_run
                self.channel.send({"address": urlencode(edited, safe=",/[]")})

        dry_run.view.observe(redrawn, "batch")


def on_open(channel: Any, _message: object) -> None:
    page = Page(channel)
    channel.on_msg(lambda message: page.load(message["content"]["data"]["address"]))


comm.get_comm_manager().register_target("try", on_open)
