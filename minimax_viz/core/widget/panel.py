"""What every widget shares: a view, controls that show their errors, and a record of its state.

The record is plain JSON. It is saved with the picture, and brings that picture back to life.
Work is done on the kernel's own thread, so actions wait their turn and none is lost.
"""

import secrets
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import ipywidgets as ipw
from IPython.display import publish_display_data

from .. import progress
from ..errors import InputError, describe
from ..picture.picture import DESK
from ..picture.scene import Scene
from .history import UNDO_DEPTH, History, Record
from .saved import RECORD, saved_picture
from .view import View

Action = Callable[[], object]
WIDEST, LOWEST = 1100, 340


class Panel(ipw.VBox):
    """Subclasses lay out `children`, draw in `redraw`, add to `record` and `restore` from it."""

    children: Sequence[Any]
    guest: "Panel | None" = None  # a widget that this one has given way to
    subject = ""  # what it is about; a record of another subject is of no use to it
    python = ""  # the line that makes it as it is now, if there is one
    presenting = setting = False
    draft = ""  # text that was refused, which a control still holds
    standing = ""  # a message that stays for as long as the draft does
    saved: dict[str, Any] | None = None  # the output with the saved picture, once there is one

    def __init__(self) -> None:
        super().__init__(_dom_classes=["mv-root"])
        # Each widget is a round trip to the browser, so the controls share a layout and styles.
        self.styles: dict[type, Any] = {}
        self.size: tuple[float, float] = DESK
        self.view = View(layout=self.layout, still=f"mv-still-{secrets.token_hex(6)}")
        self.view.on_msg(self.on_message)
        self.view.observe(lambda _: self.tell(""), "step")
        self.owned: list[Any] = [self.layout, self.view]
        self.switches: dict[str, Any] = {}  # the controls that are on or off, by name
        self.stamp: Record = {}  # it tells whether a cell still makes the widget of a record
        self.save: Callable[[], object] = self.save_picture  # it is called after each change
        self.history = History(self.revive)
        self.undo_button = self.history_button("undo", "Undo (Ctrl+Z)")
        self.redo_button = self.history_button("redo", "Redo (Ctrl+Shift+Z)")
        # Only a click that the browser handles itself can open the full screen.
        self.present = self.control(
            ipw.Button, "mv-go-present", description="present", tooltip="Full screen, or back"
        )

    def redraw(self) -> None:
        raise NotImplementedError

    @property
    def record(self) -> Record:
        """All that the user has done to the picture on show."""
        record = {name: control.value for name, control in self.switches.items()}
        guest = self.guest.record if self.guest else {}
        is_edited = any(part.get("edited") for part in [guest, *self.history.past[-1:]])
        return record | {"edited": is_edited, "asked": self.view.asked, "guest": guest}

    def restore(self, record: Record) -> None:
        """Show the subclass's part of a record. What is left out keeps its usual value."""

    def invite(self) -> None:
        """Give way to the guest that goes with the picture on show."""

    def clicked(self, hit: str) -> None:
        """A click on the picture; `hit` is empty for the background."""

    def typed(self, hit: str, text: str) -> None:
        """Text entered in the picture."""

    def sync_controls(self) -> None:
        """Make the controls agree with the picture, after work that failed or was stopped."""

    def on_message(self, _view: View, message: dict[str, Any], _buffers: object) -> None:
        kind, is_current = message["type"], message.get("targets") == self.view.frames.targets
        with self.guarded():
            if kind == "frames":
                self.view.send(self.view.frames.batch(message["want"]))
                self.view.send_whole()
            elif kind == "size":
                self.resized(message["width"], message["height"], message["room"])
            elif kind == "ping":  # it follows each change; the answer shows that Python is there
                self.view.send({"pong": message["number"], "saved": self.save()})
            elif kind in ("undo", "redo", "dismiss", "take_up", "offer"):
                getattr(self, kind)(*message.get("given", ()))
            elif is_current:
                self.tell("")
                if kind == "click":
                    self.click(message["id"])
                else:
                    self.typed(message["id"], message["text"])
            elif kind == "type":
                self.tell(f"The picture changed as you typed {message['text']}. Type it again.")
            elif message["id"]:
                self.tell("The picture changed as you clicked. Click again.")

    def click(self, hit: str) -> None:
        self.clicked(hit)
        self.view.asked = hit if self.view.selected else ""

    def resized(self, width: int, height: int, room: int = DESK[1]) -> None:
        """Draw for a new size. `height` is given when presenting; else the window leaves `room`."""
        width, room = width if height else min(width, WIDEST), min(max(room, LOWEST), DESK[1])
        fits = 0 <= width - self.size[0] < 60 and 0 <= room - self.size[1] < 30
        if height or self.presenting or not fits:
            self.size, self.presenting = (max(width, 320), max(height or room, 200)), height > 0
            self.present.description = "exit" if self.presenting else "present"
            asked = self.view.asked
            self.redraw()
            if asked:
                self.click(asked)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Show progress and errors in the widget: ipywidgets would log them where nobody reads."""
        listening = progress.listener.set(partial(self.tell, role="note"))
        try:
            yield
        except (Exception, KeyboardInterrupt) as error:
            if isinstance(error, KeyboardInterrupt):
                self.tell("Stopped. Nothing has changed.", "note")
            else:
                self.tell(error.plain if isinstance(error, InputError) else describe(error))
            self.sync_controls()
        finally:
            progress.listener.reset(listening)

    def tell(self, text: str, role: str = "alert") -> None:
        """Show a message by the sentence, until the next step or action."""
        if not text:
            text, role = self.standing, "alert"
        message = {"text": text, "role": role, "stays": text == self.standing}
        self.view.message = message if text else None
        self.sync_history()

    @property
    def message(self) -> str:
        return str(self.view.message["text"]) if self.view.message else ""

    @property
    def is_refusing(self) -> bool:
        return bool(self.draft or (self.message and self.view.message["role"] == "alert"))

    def sync_history(self) -> None:
        self.undo_button.disabled = not self.is_refusing and len(self.history.past) < 2
        self.redo_button.disabled = not self.history.future

    def remember(self, record: Record, depth: int = UNDO_DEPTH) -> None:
        """Add to the history what undo should bring back."""
        self.history.add(record, depth)
        self.sync_history()

    def revive(self, record: Record) -> None:
        for name, control in self.switches.items():
            control.value = record.get(name, control.value)
        self.restore(record)
        if record.get("asked"):
            self.click(record["asked"])
        if guest := record.pop("guest", None):  # only once: undo does not open it again
            self.invite()
            assert self.guest, "the saved picture's guest cannot be opened"
            self.guest.take_up(guest)

    def take_up(self, record: Record) -> None:
        """Be as a saved widget was. Undo then leads to what the cell made."""
        self.revive(record)
        if record.get("edited"):
            self.remember(record)

    def offer(self, record: Record) -> None:
        """Put earlier work into the history, one undo away."""
        self.history.past.insert(-1, record)
        self.tell("Press undo to get your last work back.", "note")

    def undo(self) -> None:
        """Take back the last thing done. If that was refused, only the refusal goes."""
        if self.draft:
            self.history.future.append({"draft": self.draft})
        elif not self.is_refusing:
            self.history.undo()
        self.dismiss()

    def redo(self) -> None:
        self.history.redo()
        self.dismiss()

    def dismiss(self) -> None:
        """Drop what was refused, and its message."""
        self.tell("")

    def still(self) -> Scene:
        """What is on screen, with its sentence, for a notebook that is read without a kernel."""
        return self.view.frame_on_show.captioned()

    def _ipython_display_(self) -> None:
        """A widget dies with its kernel, so a picture goes beside it, hidden while it lives."""
        live = self._repr_mimebundle_()
        del live["text/plain"]  # it could not be kept true, so the picture has it
        publish_display_data(live | {"text/html": "<span></span>"})  # type: ignore[no-untyped-call]
        origin = zlib.crc32(ascii([self.record, self.view.frames.total]).encode())
        stamp = {"widget": type(self).__name__, "subject": self.subject, "origin": origin}
        self.stamp = self.stamp or stamp
        self.saved = self.picture_output()
        publish_display_data(self.saved, transient={"display_id": self.view.still})  # type: ignore[no-untyped-call]
        self.view.start = self.view.start or self.saved[RECORD]  # the browser looks for work

    def picture_output(self) -> dict[str, Any]:
        shown, record = self, self.record | self.stamp
        while shown.guest:
            shown = shown.guest
        line = self.python if record["edited"] else ""
        html = saved_picture(shown.still(), self.view.still, line)
        return {"text/html": html, "text/plain": repr(shown), RECORD: record}

    def save_picture(self) -> dict[str, Any] | None:
        """Bring the saved picture up to date, and give it."""
        if self.saved and self.saved != (output := self.picture_output()):
            self.saved = output
            publish_display_data(output, transient={"display_id": self.view.still}, update=True)  # type: ignore[no-untyped-call]
        return self.saved

    def give_way(self, guest: "Panel") -> None:
        """Show another widget in this one's place, with a button that comes back."""
        self.come_back()
        back = guest.button("◂ back", "Go back", self.come_back, "mv-desk mv-outlined")
        top = guest.children[0]
        top.children = [back, *top.children]
        guest.save, guest.view.still = self.save, self.view.still
        self.guest, self.own_children, self.children = guest, self.children, [guest]

    def come_back(self) -> None:
        if self.guest:
            guest, self.guest, self.children = self.guest, None, self.own_children
            self.save()
            guest.close()

    def control(self, kind: Any, classes: str = "", **traits: Any) -> Any:
        if kind in self.styles:
            traits["style"] = self.styles[kind]
        control = kind(layout=self.layout, _dom_classes=classes.split(), **traits)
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

    def button(self, text: str, tip: str, act: Action, classes: str = "") -> Any:
        button = self.control(ipw.Button, classes, description=text, tooltip=tip)
        button.on_click(self.handler(act))
        return button

    def history_button(self, kind: str, tip: str) -> Any:
        """It does what its key does."""
        button = self.control(ipw.Button, "mv-edits", description=kind, tooltip=tip, disabled=True)
        button.on_click(lambda _: self.on_message(self.view, {"type": kind}, None))
        return button

    def chooser(self, kind: Any, act: Action, classes: str = "", **traits: Any) -> Any:
        """A control that acts when its value changes."""
        control = self.control(kind, classes, **traits)
        control.observe(self.handler(act), "value")
        if isinstance(control.value, bool):
            self.switches[control.description] = control
        return control

    def toggle(self, text: str, tip: str, act: Action, classes: str = "") -> Any:
        return self.chooser(ipw.ToggleButton, act, classes, description=text, tooltip=tip)

    def menu(self, name: str, options: Collection[str], act: Action, classes: str = "") -> Any:
        return self.chooser(ipw.Dropdown, act, classes, description=name, options=options)

    def put(self, control: Any, value: object) -> None:
        """Set a control without acting as if the user had."""
        self.setting = True
        try:
            control.value = value
        finally:
            self.setting = False

    def close(self) -> None:
        self.come_back()
        for widget in reversed(getattr(self, "owned", ())):
            widget.close()
        super().close()


def set_class(control: Any, name: str, on: bool) -> None:
    if on:
        control.add_class(name)
    else:
        control.remove_class(name)
