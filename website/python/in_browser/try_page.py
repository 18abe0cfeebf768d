"""The Python end of the try page: it is sent an address, and answers with a widget."""

from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

import comm

import minimax_viz as mv
from minimax_viz.core.errors import describe
from minimax_viz.core.widget.dry_run import DryRun

from .address import NAMES, SEARCH, SHAPE, VIEW, Address, is_unknown, options, source_of, spelled
from .following import PROGRESS, address_for, address_of, record_in

CUT_SHORT = "The address is damaged after its tree, so this starts from the beginning."


class Page:
    def __init__(self, channel: Any) -> None:
        self.channel = channel
        self.widgets: dict[frozenset[tuple[str, str]], Any] = {}  # so that going back loses nothing
        self.given: dict[Any, Address] = {}  # the address that each widget was made from
        self.shown: Any = None
        self.query = ""

    def load(self, query: str) -> None:
        address = dict(parse_qsl(query, keep_blank_values=True))
        known = {name: text for name, text in address.items() if name in NAMES}
        text = known.get("tree", known.get("board", ""))
        answer = {"text": text, "message": "", "canPractise": False}
        if unknown := sorted(address.keys() - NAMES):
            answer["message"] = f"Not an option, and so left out: {', '.join(unknown)}."
        self.shown = None
        try:
            if text.strip():
                answer |= self.open(known)
        except mv.InputError as error:
            answer |= {"message": error.worded(spelled), "canPractise": "practice" in known}
        except Exception as error:
            answer["message"] = describe(error)
        self.channel.send(answer)

    def open(self, address: Address) -> dict[str, Any]:
        """Show the widget of an address, and give what the page needs to know of it."""
        widget, answer = self.widgets.get(key_of(address)), {}
        if widget is None or address.keys() & PROGRESS:
            widget = self.new_widget(address)
            try:
                if address.keys() & PROGRESS:
                    widget.take_up(record_in(address))
            except Exception:  # anything at all may stand in an address
                widget, answer = self.new_widget(address), {"message": CUT_SHORT}
        self.shown, can_practise = widget, not is_unknown(source_of(address))
        self.note_address()
        return answer | {"widget": widget.model_id, "canPractise": can_practise, "now": self.query}

    def new_widget(self, address: Address) -> Any:
        source, search = source_of(address), options(address, SEARCH)
        widget: Any
        if is_unknown(source):
            widget = mv.what_if(address["tree"], **options(address, SHAPE), **search)
        elif "practice" in address:
            widget = mv.practice(source, mode=address["practice"] or "predict", **search)
        else:
            widget = mv.dry_run(source, **options(address, VIEW), **search)
        self.given[widget] = address
        widget.save = self.follow  # this page has its address in place of a saved picture
        widget.view.observe(lambda _: self.follow(), "batch")
        widget.observe(lambda _: self.watch_field(widget.guest), "children")
        self.watch_field(widget)
        return widget

    def note_address(self) -> None:
        widget = self.shown
        address = address_of(widget, self.given[widget])
        self.widgets = {key: other for key, other in self.widgets.items() if other is not widget}
        self.widgets[key_of(address)] = widget
        self.query = urlencode(address, safe=",/[]:")

    def follow(self) -> None:
        """Keep the address in step with the widget."""
        if self.shown:
            before = self.query
            self.note_address()
            if self.query != before:
                self.channel.send({"address": self.query})

    def watch_field(self, widget: object) -> None:
        if isinstance(widget, DryRun):
            widget.editor.field.observe(partial(self.go_to_draft, widget), "value")

    def go_to_draft(self, dry_run: DryRun, _change: object) -> None:
        """Text that the field refused may need another widget, as an x or a board does."""
        text = dry_run.draft if self.shown else ""
        with suppress(mv.InputError):
            if text and (address := address_for(text, dry_run.run.problem)):
                self.shown = None
                dry_run.dismiss()
                self.channel.send({"go": urlencode(address, safe=",/[]")})


def key_of(address: Address) -> frozenset[tuple[str, str]]:
    """The same for the same widget, however far it has got, and in either mode of practice."""
    kept = {name: text for name, text in address.items() if name not in PROGRESS}
    return frozenset((name, "" if name == "practice" else text) for name, text in kept.items())


def on_open(channel: Any, _message: object) -> None:
    page = Page(channel)
    channel.on_msg(lambda message: page.load(message["content"]["data"]["address"]))


comm.get_comm_manager().register_target("try", on_open)
