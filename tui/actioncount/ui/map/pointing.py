"""The combat screen's map: picking a figure, then a hex or an enemy, writes a line."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from actioncount.campaign.chart import Chart, Marker, Order
from actioncount.campaign.deadline import Deadline
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.report.map import signs
from actioncount.text import quoted
from actioncount.ui.combat.preview import FRAME_SECONDS
from actioncount.ui.combat.runner import Desk, Runner
from actioncount.ui.map.pane import MapPane
from actioncount.ui.widgets.lines import Line, cell_len, spread, width_of
from actioncount.ui.widgets.prompt import Prompt

_DOOR_SIGNS = set(signs.DOORS.values())


class PointingPane(MapPane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "pick"),
        Binding("tab", "next_figure(1)"),
        Binding("shift+tab", "next_figure(-1)"),
    ]

    def __init__(
        self, world: World, prompt: Prompt, runner: Runner[Desk], redraw_keys: Callable[[], None]
    ) -> None:
        super().__init__(world)
        self._prompt, self._runner, self._redraw_keys = prompt, runner, redraw_keys
        self._orders: list[Order] = []
        self._ordered_at: tuple[Hex, int | None] | None = None
        self._choice_shown: int | None = None
        self._awaits_target = False
        """The chosen figure has had no order yet, so an enemy who is picked is its target."""

    def focus_on_click(self) -> bool:
        return False  # The prompt keeps the keys.

    @property
    def offered(self) -> int | None:
        """The number of the order that stands in the prompt, unedited."""
        lines = [order.line for order in self._orders]
        return lines.index(self._prompt.value) if self._prompt.value in lines else None

    @property
    def _is_line_under_way(self) -> bool:
        return bool(self._prompt.value.strip()) and self.offered is None

    def must_show(self) -> list[Hex]:
        """The view holds still for a line that was pointed at, so that a second click lands."""
        return super().must_show() if self.offered is None and not self.has_focus else []

    def key_hints(self) -> list[tuple[str, str]]:
        if not self.has_focus:
            return [("⏎", "run"), ("Tab", "next choice"), ("Esc", "cancel"), ("F7", "point again")]
        pick = "type it" if self._is_line_under_way else "target" if self._awaits_target else "pick"
        return [
            ("←↑↓→", "cursor"),
            ("Tab", "figure"),
            ("⏎", pick),
            ("+ -", "zoom"),
            ("Esc", "prompt"),
            ("F7", "hide"),
            ("F1", "help"),
            ("F9", "sight, exposure"),
            ("Home", "fit"),
            ("Shift+←↑↓→", "pan"),
        ]

    def idle_caption(self) -> str:
        return "Click a figure, then a hex or an enemy; or press F7"

    def _choices(self) -> Line:
        return [
            (f" {order.label} ", "selected" if number == self.offered else "bar")
            for number, order in enumerate(self._orders)
        ]

    def caption(self, chart: Chart, width: int) -> Line:
        if self.offered is None:
            return super().caption(chart, width)
        choices = self._choices()
        if (room := width - width_of(choices) - 2) < width // 3:
            return spread(choices, [], width, "bar")
        return [*choices, (" │", "bar"), *super().caption(chart, room)]

    def offer(self, number: int) -> None:
        self._prompt.put(self._orders[number % len(self._orders)].line)
        self.screen.set_focus(self._prompt)
        self._show_choices()

    def next_choice(self, step: int) -> bool:
        """Say whether there were choices to go through."""
        if (offered := self.offered) is not None:
            self.offer(offered + step)
        return offered is not None

    def follow_prompt(self) -> None:
        if self.offered != self._choice_shown:
            self._show_choices()

    def _show_choices(self) -> None:
        self._choice_shown = self.offered
        self.redraw()
        self._redraw_keys()

    def forget_orders(self) -> None:
        """Call when the prompt has been emptied."""
        if self._orders:
            self._orders, self._awaits_target = [], False
            self._show_choices()

    def let_go(self) -> None:
        self._awaits_target = False
        self.choose(None)

    def on_focus(self) -> None:
        self.camera.stay()
        self.start_cursor()

    def on_key(self, event: events.Key) -> None:
        """In a line under way, + and - belong to the line."""
        if event.character in ("+", "=", "-") and not self._is_line_under_way:
            event.stop()
            self.action_zoom(1 if event.character == "-" else -1)

    def action_next_figure(self, step: int) -> None:
        self.start_cursor()
        if markers := self.in_turn():
            here = self.under_cursor
            marker = markers[(markers.index(here[0]) + step) % len(markers) if here else 0]
            self.put_cursor(marker.hex, marker.figure.id)

    def action_pick(self, is_on_door: bool = False) -> None:
        if self.chart is None or not self._runner.claim():
            return
        self.camera.stay()
        at, chosen = self.start_cursor(), self.marker_of(self.chosen)
        picked = None if is_on_door else next(iter(self.under_cursor), None)
        other = picked.figure if picked else None
        if self._is_line_under_way:
            self._type(picked.hex if picked else at, other)
        elif self.offered is not None and self._ordered_at == (at, other and other.id):
            self._run()
        elif chosen and self._is_a_target(chosen.figure, other):
            self._offer_for(self.chart, chosen.figure, at, other, is_on_door)
        elif picked:
            self._pick_figure(self.chart, picked)
        self._redraw_keys()

    def _is_a_target(self, chosen: Figure, other: Figure | None) -> bool:
        return other is None or (self._awaits_target and other.side != chosen.side)

    def _run(self) -> None:
        self.screen.set_focus(self._prompt)
        self._prompt.call_later(self._prompt.keys["enter"])

    def _type(self, at: Hex, figure: Figure | None) -> None:
        """Type a figure's name where a name may come next, and otherwise the hex."""
        prompt = self._prompt
        before, after = (
            prompt.value[: prompt.cursor_position],
            prompt.value[prompt.cursor_position :],
        )
        space, word = "" if before.endswith(" ") else " ", hexes.text(at)
        if figure:
            named = before + space + (name := quoted(figure.name))
            word = name if named in self._runner.session.complete(before + space) else word
        prompt.insert_text_at_cursor(space + word + ("" if after.startswith(" ") else " "))
        self.screen.set_focus(prompt)

    def _pick_figure(self, chart: Chart, picked: Marker) -> None:
        """Picking it again goes on to the next who shares its cell, or to its own orders."""
        figure, is_again = picked.figure, self._awaits_target and picked.figure.id == self.chosen
        if self.offered is not None:
            self._prompt.value = ""
        sharing = sorted(self.under_cursor, key=self.in_turn().index)
        later = sharing[sharing.index(picked) + 1 :] + sharing[: sharing.index(picked)]
        if is_again and not later:
            self._offer_orders(chart.own_orders(figure), picked.hex, figure)
        else:
            self.pointed = later[0].figure.id if is_again else figure.id
            self._awaits_target = True
            self.choose(self.pointed)

    def _offer_for(
        self, chart: Chart, figure: Figure, at: Hex, other: Figure | None, is_on_door: bool
    ) -> None:
        first, *rest = chart.orders(figure, other or at)
        deeds = [] if other else chart.door_orders(figure, at)
        leading = [*deeds, first] if is_on_door else [first, *deeds]
        if deeds:  # The door may be out of reach, or the way through it locked.
            preview = self._runner.session.preview
            leading.sort(
                key=lambda order: preview(order.line, Deadline(FRAME_SECONDS)).kind == "problem"
            )
        self._offer_orders(leading + rest, at, other)

    def _offer_orders(self, orders: list[Order], at: Hex, picked: Figure | None) -> None:
        self._orders, self._ordered_at = orders, (at, picked.id if picked else None)
        self.offer(0)

    def _click_choice(self, x: int) -> None:
        for number, (label, _) in enumerate(self._choices()):
            if (x := x - cell_len(label)) < 0:
                if number == self.offered:
                    self._run()
                else:
                    self.offer(number)
                return

    def on_click(self, event: events.Click) -> None:
        if self.was_dragged or event.button != 1:
            return
        if event.y == self.size.height - 1 and self.offered is not None:
            self._click_choice(event.x)
        elif spot := self.point_with(event):
            is_door = self.picture.fixtures.get(spot) in _DOOR_SIGNS
            self.action_pick(is_door and not self.picture.token_at(spot))
