"""What every widget shares: a view, controls that show their errors, and a picture that is saved.

Work is done on the kernel's own thread, so actions wait their turn and none is lost.
"""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as ipw
from IPython.display import display, update_display

from .. import progress
from ..drawing.picture import DESK
from ..drawing.scene import Scene
from ..errors import InputError, describe
from ..export.embedding import saved_picture
from .view import View

Action = Callable[[], object]


class Panel(ipw.VBox):
    """Subclasses lay out `children`, and draw in `redraw`."""

    children: Sequence[Any]

    def __init__(self) -> None:
        # Each widget is a round trip to the browser, so the controls share a layout and styles.
        self.shared = {"layout": ipw.Layout()}
        self.styles: dict[type, Any] = {}
        super().__init__(**self.shared, _dom_classes=["mv-root"])
        self.size: tuple[float, float] = DESK
        self.presenting = False
        self.setting = False
        self.view = View(**self.shared, still=f"mv-still-{secrets.token_hex(6)}")
        self.view.on_msg(self.on_message)
        self.view.observe(lambda _: self.tell(""), "step")
        self.owned: list[Any] = [self.shared["layout"], self.view]
        self.saved_version: int | None = None  # of the frames in the saved picture
        self.guest: Panel | None = None  # a widget that this one has given way to
        self.own_children: Sequence[Any] = ()

    def redraw(self) -> None:
        raise NotImplementedError

    def clicked(self, hit: str) -> None:
        """A click on the picture; `hit` is empty for the background."""

    def typed(self, hit: str, text: str) -> None:
        """Text entered in the picture."""

    def sync_controls(self) -> None:
        """Make the controls agree with the picture, after work that failed or was stopped."""

    def on_message(self, _view: View, message: dict[str, Any], _buffers: object) -> None:
        kind, is_current = message["type"], message.get("targets") == self.view.frames.targets
        with self.guarded(), self.view.answering():
            if kind == "frames":
                self.view.send(self.view.frames.batch(message["want"]))
                self.view.send_whole()
            elif kind == "size":
                self.resized(message["width"], message["height"])
            elif kind == "ping":  # it follows each action, to learn whether Python is still there
                self.view.send({"pong": True})
                self.save_picture()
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
        fits = not height and not self.presenting and 0 <= min(width, 1100) - self.size[0] < 60
        if not fits:
            self.size = max(width if height else min(width, 1100), 320), max(height or DESK[1], 200)
            self.presenting = bool(height)
            self.redraw()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Show progress and errors in the widget: ipywidgets would log them where nobody reads."""
        listening = progress.listener.set(lambda text: self.tell(text, "note"))
        try:
            yield
        except InputError as error:
            self.tell(error.worded(lambda _: None))  # no control here sets an option
            self.sync_controls()
        except Exception as error:
            self.tell(describe(error))
            self.sync_controls()
        except KeyboardInterrupt:
            self.tell("Stopped. Nothing has changed.", "note")
            self.sync_controls()
        finally:
            progress.listener.reset(listening)

    def tell(self, text: str, role: str = "alert") -> None:
        """Show a message in place of the sentence, until the next step or action."""
        self.view.message = {"text": text, "role": role} if text else None

    @property
    def message(self) -> str:
        return str(self.view.message["text"]) if self.view.message else ""

    def still(self) -> Scene:
        """The picture with its sentence, for a notebook that is read without a kernel."""
        return self.view.frames.frame(self.view.step).captioned()

    def _ipython_display_(self) -> None:
        """A widget dies with its kernel, so a picture goes beside it, hidden while it lives."""
        display(self._repr_mimebundle_() | {"text/plain": repr(self)}, raw=True)  # type: ignore[no-untyped-call]
        picture = saved_picture(self.still(), self.view.still)
        display(picture, raw=True, display_id=self.view.still)  # type: ignore[no-untyped-call]
        self.saved_version = self.view.frames.version

    def save_picture(self) -> None:
        if self.saved_version not in (None, self.view.frames.version):
            self.saved_version = self.view.frames.version
            picture = saved_picture(self.still(), self.view.still)
            update_display(picture, raw=True, display_id=self.view.still)  # type: ignore[no-untyped-call]

    def give_way(self, guest: "Panel") -> None:
        """Show another widget in this one's place, with a button that comes back."""
        self.come_back()
        back = guest.button("◂ back", "Go back", self.come_back, "mv-desk")
        top = guest.children[0]
        top.children = [back, *top.children]
        guest.view.still = self.view.still
        self.guest, self.own_children, self.children = guest, self.children, [guest]

    def come_back(self) -> None:
        if self.guest:
            guest, self.guest, self.children = self.guest, None, self.own_children
            guest.close()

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

    def present_button(self) -> Any:
        """The view handles its click, because only a click can open the full screen."""
        tip = "Full screen, or back"
        return self.control(ipw.Button, "mv-go-present", description="present", tooltip=tip)

    def put(self, control: Any, value: object) -> None:
        """Set a control without acting as if the user had."""
        self.setting = True
        try:
            control.value = value
        finally:
            self.setting = False

    def close(self) -> None:
        if getattr(self, "guest", None):
            self.come_back()
        for widget in reversed(getattr(self, "owned", ())):
            widget.close()
        super().close()


def set_class(control: Any, name: str, on: bool) -> None:
    if on:
        control.add_class(name)
    else:
        control.remove_class(name)
