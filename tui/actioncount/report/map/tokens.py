"""Laying the figures' labels out, so that each covers its own cell and none covers another."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from actioncount.campaign.chart import Marker
from actioncount.campaign.state import OPPOSITION_SIDE, PARTY_SIDE, Figure
from actioncount.report.map import signs
from actioncount.report.map.labels import bare_numbers
from actioncount.report.map.viewport import Spot, Viewport


class Token(NamedTuple):
    start: Spot
    text: str
    role: str
    markers: list[Marker]
    """All who share the cell, the one who is named first."""

    @property
    def spots(self) -> list[Spot]:
        return _run(self.start, len(self.text))


def _run(start: Spot, length: int) -> list[Spot]:
    return [(start[0] + offset, start[1]) for offset in range(length)]


def side_role(figure: Figure) -> str:
    return {PARTY_SIDE: "friend", OPPOSITION_SIDE: "foe"}.get(figure.side, "neutral")


def _role(figure: Figure, chosen: int | None) -> str:
    if figure.id == chosen:
        return "chosen"
    return "dim" if figure.down else f"{side_role(figure)} token"


def _wordings(here: list[Marker], label: str, number: str | None) -> Iterator[str]:
    """Yield a token's texts from the fullest to the briefest, which is one cell wide."""
    first = here[0]
    if len(here) > 1:
        yield from (f"{label}{signs.CROWD}{len(here) - 1}", label + signs.CROWD)
        yield from (label[0] + signs.CROWD, signs.CROWD)
        return
    way = signs.DOWN if first.figure.down else signs.arrow(first)
    height = "" if first.figure.down else signs.HEIGHTS.get(first.height, "")
    names = [label, number] if number else [label]
    yield from (name + height + way for name in names)
    yield from (name + way for name in names)
    yield from (*names, label[0] + way, label[0])


def lay_out(
    markers: list[Marker],
    labels: dict[int, str],
    view: Viewport,
    walls: Container[Spot],
    chosen: int | None = None,
) -> list[Token]:
    sharing: dict[Spot, list[Marker]] = {}
    for marker in sorted(
        markers, key=lambda m: (m.figure.id != chosen, m.figure.down, not m.figure.is_pc)
    ):
        if view.holds(spot := view.spot(marker.hex)):
            sharing.setdefault(spot, []).append(marker)
    # Each has first call on the cell after its own too, so that a neighbour leaves it two.
    owners = {(x + 1, y): (x, y) for x, y in sharing if view.shows_each_hex}
    owners |= {spot: spot for spot in sharing}
    numbers, tokens = bare_numbers(labels), []
    for spot, here in sharing.items():
        figure = here[0].figure
        for text in _wordings(here, labels[figure.id], numbers.get(figure.id)):
            runs = (_run((spot[0] - back, spot[1]), len(text)) for back in range(len(text)))
            free = [
                r for r in runs if all(view.holds(s) and owners.get(s, spot) == spot for s in r)
            ]
            if free:
                run = min(free, key=lambda run: sum(each in walls for each in run))
                owners |= dict.fromkeys(run, spot)
                tokens.append(Token(run[0], text, _role(figure, chosen), here))
                break
    return tokens
