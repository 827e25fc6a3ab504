"""The Textual application: themes, the keys that work everywhere, and the crash guard."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from actioncount.ui import background, theme
from actioncount.ui.garbage import Collector
from actioncount.ui.keyboard import Keyboard
from actioncount.ui.terminal.updates import shortened
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.frame import Frame
from actioncount.ui.widgets.key_bar import complain

# ^Q waits behind the keys typed before it, but only this long, in case one of them is stuck.
_QUIT_WAITS_SECONDS = 1


class ActionCount(App[None], inherit_bindings=False, inherit_css=False):
    TITLE = "actioncount"
    CSS = Path(__file__).with_name("app.tcss").read_text(encoding="utf-8")
    # Textual's own palette can write a screenshot, which a remote player must not do.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "quit", priority=True),
        Binding("f8", "toggle_theme", priority=True),
    ]

    def __init__(
        self,
        first: Screen[None],
        on_load: Callable[[], None] = lambda: None,
        on_terminal: bool = False,
    ) -> None:
        """Off a terminal, as for a screenshot, the colours don't depend on TERM."""
        super().__init__()
        self._first, self._loaded = first, on_load
        self._collector = Collector() if on_terminal else None
        self.keyboard = Keyboard(self, self._deliver)
        self.animation_level = "none"
        # Neither is used, and each would be a widget on every screen, to style and lay out.
        self._disable_tooltips = self._disable_notifications = True
        self.ansi_color = basic = on_terminal and self.console.color_system == "standard"
        for name in theme.NAMES:
            self.register_theme(theme.textual_theme(name, basic))
        # Assigning the theme would have every style parsed a second time before the first frame.
        chosen = "light" if os.environ.get("ACTIONCOUNT_THEME") == "light" else "dark"
        self.set_reactive(App.theme, chosen)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from actioncount.ui.terminal.driver import TerminalDriver

        return TerminalDriver

    def get_default_screen(self) -> Screen[None]:
        return self._first

    def on_load(self) -> None:
        self._loaded()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        background.make_way()
        if self._collector:
            self._collector.put_off()
        if isinstance(self.screen, Frame):
            self.screen.before_key(event.key if isinstance(event, events.Key) else "")
        self.keyboard.waiting.put_nowait(event)
        if isinstance(event, events.Key) and event.key == "ctrl+q":
            self.set_timer(_QUIT_WAITS_SECONDS, self.exit)

    async def _deliver(self, event: events.Event) -> None:
        complain(self.screen, "")
        # A paste can come while another window is active, when Textual has dropped the focus.
        self.app_focus = True
        await super().on_event(event)

    def on_paste(self) -> None:
        """Only a paste that no widget took gets this far."""
        complain(self.screen, "Nothing pasted: there is nowhere to type here.")

    def on_ready(self) -> None:
        self.run_worker(self.keyboard.run())
        if self._collector:
            self._collector.start()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Skip Textual's default filter, which would turn named colours into RGB ones."""
        return [NoColor()] if self.no_color else []

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, shortened(renderable))

    def action_toggle_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        for screen in self.screen_stack:
            screen.query(Canvas).refresh()

    def action_leave(self) -> None:
        """Go back a screen, or quit from the first."""
        if len(self.screen_stack) > 1:
            self.screen.dismiss()
        else:
            self.exit()

    @property
    def crash(self) -> Exception | None:
        """The exception that ended the app, which Textual keeps under a private name."""
        return self._exception

    def _print_error_renderables(self) -> None:
        """Silence Textual's crash report, which shows variables' values. `launch` prints ours."""
