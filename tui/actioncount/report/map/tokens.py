"""Laying the figures' labels out, so that each covers its own cell and none covers another."""

from collections.abc import Container, Iterator

from msgspec import Struct

from actioncount.campaign.chart import Marker
from actioncount.campaign.state import OPPOSITION_SIDE, PARTY_SIDE, Figure
from actioncount.report.map import signs
from actioncount.report.map.labels import bare_numbers
from actioncount.report.map.viewport import Spot, Viewport

_NEAR = (-1, 1, -2, 2)


class Token(Struct, frozen=True):
    start: Spot
    text: str
    role: str
    markers: list[Marker]
    """All who share it, the one who is named first."""

    @property
    def spots(self) -> list[Spot]:
        return _run(self.start, len(self.text))


def _run(start: Spot, length: int) -> list[Spot]:
    return [(start[0] + offset, start[1]) for offset in range(length)]


def side_role(figure: Figure) -> str:
    return {PARTY_SIDE: "friend", OPPOSITION_SIDE: "foe"}.get(figure.side, "neutral")


def _role(marker: Marker, chosen: int | None) -> str:
    figure = marker.figure
    if figure.id == chosen:
        return "chosen"
    if figure.down:
        return "dim"
    return side_role(figure) if marker.is_remembered else f"{side_role(figure)} token"


def _wordings(here: list[Marker], label: str, number: str | None) -> Iterator[str]:
    """Yield a token's texts from the fullest to the briefest, which is one cell wide."""
    first = here[0]
    if len(here) > 1:
        yield from (f"{label}{signs.CROWD}{len(here) - 1}", label + signs.CROWD)
        yield from (label[0] + signs.CROWD, signs.CROWD)
        return
    way = signs.DOWN if first.figure.down else signs.arrow(first)
    if first.is_remembered and not first.figure.down:
        yield from (label + signs.LAST_SEEN, signs.LAST_SEEN)
        return
    height = "" if first.figure.down else signs.HEIGHTS.get(first.height, "")
    names = [label, number] if number else [label]
    yield from (name + height + way for name in names)
    yield from (name + way for name in names)
    yield from (*names, label[0] + way, label[0])


def precedence(marker: Marker, first: int | None) -> tuple[bool, ...]:
    """Order those who share a token, to put the one who is named on it first."""
    figure = marker.figure
    return figure.id != first, marker.is_remembered, figure.down, not figure.is_pc


def _gathered(
    markers: list[Marker], view: Viewport, chosen: int | None
) -> dict[Spot, list[Marker]]:
    """Group those in one cell; and far out, those of a side whose labels would run together."""
    groups: dict[Spot, list[Marker]] = {}
    for marker in sorted(markers, key=lambda marker: precedence(marker, chosen)):
        x, y = spot = view.spot(marker.hex)
        if not view.holds(spot):
            continue
        if not view.shows_each_hex and spot not in groups:
            near = (each for each in ((x + gap, y) for gap in _NEAR) if each in groups)
            spot = next((s for s in near if groups[s][0].figure.side == marker.figure.side), spot)
        groups.setdefault(spot, []).append(marker)
    return groups


def _best_run(
    spot: Spot, length: int, view: Viewport, owners: dict[Spot, Spot], walls: Container[Spot]
) -> list[Spot]:
    """Return free cells that take in `spot` and cover the least wall; none if there is no room."""
    best: list[Spot] = []
    least = length + 1
    for start in range(min(spot[0], view.width - length), max(-1, spot[0] - length), -1):
        run = _run((start, spot[1]), length)
        covered = sum(map(walls.__contains__, run))
        if covered < least and set(map(owners.get, run)) <= {None, spot}:
            best, least = run, covered
            if not covered:
                break
    return best


def lay_out(
    markers: list[Marker],
    labels: dict[int, str],
    view: Viewport,
    walls: Container[Spot],
    chosen: int | None = None,
) -> list[Token]:
    sharing = _gathered(markers, view, chosen)
    # Each has first call on the cell after its own too, so that a neighbour leaves it two.
    owners = {(x + 1, y): (x, y) for x, y in sharing if view.shows_each_hex}
    owners |= {spot: spot for spot in sharing}
    numbers, tokens = bare_numbers(labels), []
    for spot, here in sharing.items():
        figure = here[0].figure
        for text in _wordings(here, labels[figure.id], numbers.get(figure.id)):
            if run := _best_run(spot, len(text), view, owners, walls):
                owners |= dict.fromkeys(run, spot)
                tokens.append(Token(run[0], text, _role(here[0], chosen), here))
                break
    return tokens
