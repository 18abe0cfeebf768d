"""What every widget shares: a view, controls that show their errors, a history and a saved picture.

Work is done on the kernel's own thread, so actions wait their turn and none is lost.
"""

import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import ipywidgets as ipw
from IPython.display import publish_display_data

from .. import progress
from ..errors import InputError, describe
from ..picture.picture import DESK
from ..picture.scene import Scene
from .history import UNDO_DEPTH, History
from .saved import saved_picture
from .view import View

Action = Callable[[], object]
WIDEST = 1100


class Panel(ipw.VBox):
    """Subclasses lay out `children` and draw in `redraw`. For undo, they `remember` each state."""

    children: Sequence[Any]
    guest: "Panel | None" = None  # a widget that this one has given way to
    host: "Panel | None" = None  # and the other way round
    presenting = setting = False
    has_draft = False  # does a control hold input that was refused?
    standing = ""  # a message that stays for as long as the draft does
    saved: dict[str, str] | None = None  # the output with the saved picture, once there is one

    def __init__(self) -> None:
        super().__init__(_dom_classes=["mv-root"])
        # Each widget is a round trip to the browser, so the controls share a layout and styles.
        self.styles: dict[type, Any] = {}
        self.size: tuple[float, float] = DESK
        self.view = View(layout=self.layout, still=f"mv-still-{secrets.token_hex(6)}")
        self.view.on_msg(self.on_message)
        self.view.observe(lambda _: self.tell(""), "step")
        self.owned: list[Any] = [self.layout, self.view]
        self.history = History(self.restore)
        self.undo_button = self.history_button("undo", "Undo (Ctrl+Z)")
        self.redo_button = self.history_button("redo", "Redo (Ctrl+Shift+Z)")
        # Only a click that the browser handles itself can open the full screen.
        self.present = self.control(
            ipw.Button, "mv-go-present", description="present", tooltip="Full screen, or back"
        )

    def redraw(self) -> None:
        raise NotImplementedError

    def restore(self, state: Any) -> None:
        """Show a state that was remembered."""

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
                self.resized(message["width"], message["height"])
            elif kind == "ping":  # it follows each change; the answer shows that Python is there
                self.view.send({"pong": message["number"], "saved": self.save_picture()})
            elif kind in ("undo", "redo", "dismiss"):
                getattr(self, kind)()
            elif kind == "kept":
                self.offer(message["text"])
            elif kind == "click" and is_current:
                self.tell("")
                self.clicked(message["id"])
            elif kind == "type" and is_current:
                self.tell("")
                self.typed(message["id"], message["text"])
            elif kind == "type":
                self.tell(f"The picture changed as you typed {message['text']}. Type it again.")

    def resized(self, width: int, height: int) -> None:
        """The browser gives a height only when presenting."""
        width = width if height else min(width, WIDEST)
        if height or self.presenting or not 0 <= width - self.size[0] < 60:
            self.size, self.presenting = (max(width, 320), max(height or DESK[1], 200)), height > 0
            self.present.description = "exit" if self.presenting else "present"
            self.redraw()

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
        self.undo_button.disabled = not self.is_refusing and len(self.history.past) < 2
        self.redo_button.disabled = not self.history.future

    @property
    def message(self) -> str:
        return str(self.view.message["text"]) if self.view.message else ""

    @property
    def is_refusing(self) -> bool:
        return self.has_draft or bool(self.message and self.view.message["role"] == "alert")

    def remember(self, state: object, depth: int = UNDO_DEPTH) -> None:
        """Add the state that is now on show to the history."""
        self.history.add(state, depth)
        self.undo_button.disabled = len(self.history.past) < 2
        self.redo_button.disabled = True

    def store(self, text: str) -> None:
        """Have the browser keep the user's work, under the key in `view.kept`."""
        self.view.kept = self.view.kept | {"text": text}

    def recall(self, text: str) -> object:
        """The state that was kept as this text, or None if it is the one on show."""

    def offer(self, text: str) -> None:
        """Put what the browser kept into a new history, as if it came before."""
        with suppress(InputError):  # the cell may make another kind of thing by now
            is_new = len(self.history.past) == 1 and not self.history.future
            if is_new and (state := self.recall(text)):
                self.history.past.insert(0, state)
                self.tell("Press undo to get your last work back.", "note")

    def undo(self) -> None:
        """Take back the last thing done. If that was refused, only the refusal goes."""
        if not self.is_refusing:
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

    def edited_line(self) -> str:
        """The Python that makes this widget, if its cell no longer does."""
        return ""

    def _ipython_display_(self) -> None:
        """A widget dies with its kernel, so a picture goes beside it, hidden while it lives."""
        live = self._repr_mimebundle_()
        del live["text/plain"]  # it could not be kept true, so the picture has it
        publish_display_data(live | {"text/html": "<span></span>"})  # type: ignore[no-untyped-call]
        self.saved = self.picture_output()
        publish_display_data(self.saved, transient={"display_id": self.view.still})  # type: ignore[no-untyped-call]

    def picture_output(self) -> dict[str, str]:
        shown = self
        while shown.guest:
            shown = shown.guest
        html = saved_picture(shown.still(), self.view.still, self.edited_line())
        return {"text/html": html, "text/plain": repr(shown)}

    def save_picture(self) -> dict[str, str] | None:
        """Bring the saved picture up to date, and give it."""
        if self.host:
            return self.host.save_picture()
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
        guest.host, guest.view.still = self, self.view.still
        self.guest, self.own_children, self.children = guest, self.children, [guest]

    def come_back(self) -> None:
        if self.guest:
            guest, self.guest, self.children = self.guest, None, self.own_children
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
