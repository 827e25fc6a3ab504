"""A player's map pane. Her own character is always the one chosen."""

from actioncount.campaign.chart import Chart, Marker
from actioncount.campaign.state import Figure
from actioncount.ui.map.pointing import PointingPane


class SeatMap(PointingPane):
    @property
    def _me(self) -> Figure | None:
        return self.world.actor

    @property
    def _gives_orders(self) -> bool:
        return self._me is not None and self._me.own_orders

    def frame(self, width: int, height: int) -> bool:
        self.chosen = self._me.id if self._me else None
        return super().frame(width, height)

    def action_pick(self, is_on_door: bool = False) -> None:
        if self._gives_orders:
            super().action_pick(is_on_door)

    def _is_a_target(self, chosen: Figure, other: Figure | None) -> bool:
        return other is None or other.id != chosen.id

    def _pick_figure(self, chart: Chart, picked: Marker) -> None:
        self._offer_orders(chart.own_orders(picked.figure), picked.hex, picked.figure)

    def key_hints(self) -> list[tuple[str, str]]:
        if not self.has_focus:
            return super().key_hints()
        return [
            ("←↑↓→", "cursor"),
            ("Tab", "figure"),
            *[("⏎", "order")] * self._gives_orders,
            ("+ -", "zoom"),
            ("Esc", "prompt"),
            ("F7", "hide"),
            ("F1", "help"),
            ("Home", "fit"),
        ]

    def idle_caption(self) -> str:
        if self._gives_orders:
            return "Click a hex, a contact or yourself; or press F7"
        return "Point at the map to read it; or press F7"
