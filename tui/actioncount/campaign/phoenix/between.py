"""What lies between two figures. Spotting, identifying, hearing and shooting all ask here.

If both are on the map it reads that, and otherwise the places and ranges.
"""

from collections.abc import Container, Iterator
from typing import NamedTuple

from msgspec import Struct

from actioncount.campaign.phoenix import ranges
from actioncount.campaign.phoenix.map import ground, walls
from actioncount.campaign.phoenix.map.walls import Crossed, Piece
from actioncount.campaign.phoenix.ranges import Distance, End
from actioncount.campaign.play import World
from actioncount.campaign.records.context import Context
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Lacking, Refusal
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.catalog import BARRIER, VISIBILITY, WALL
from actioncount.rules.phoenix.postures import is_prone
from actioncount.rules.phoenix.sight import BEHIND_COVER, LIGHT_LEVELS, hexes_text
from actioncount.rules.roll import Part
from actioncount.rules.tables import Row
from actioncount.text import quoted

_NOTHING_TYPED = Context()


def sourced(part: Part, origin: str) -> Part:
    """Add to a term's source where on the map it came from."""
    return (
        Part(part.label, part.value, f"{part.source}; {origin}", part.estimate) if origin else part
    )


class Term(Struct, frozen=True):
    row: Row
    origin: str = ""

    def part(self) -> Part:
        return sourced(self.row.part(), self.origin)


def conditions_for(world: World, observer: End) -> list[Term]:
    """Return the scene's and the observer's own rows of 4C, which apply wherever it looks."""
    own = observer.here.light if isinstance(observer, Figure) else []
    names = dict.fromkeys((*world.scene.light, *own))
    return [Term(world.book[VISIBILITY][name]) for name in names if name not in LIGHT_LEVELS]


class Cover(NamedTuple):
    row: str
    """Of table 4E."""
    origin: str = ""


class Between(Struct, frozen=True):
    """The way from whoever looks, listens or fires, to the subject."""

    world: World
    observer: End
    subject: End
    context: Context
    distance: Distance | None
    ends: tuple[Hex, Hex] | None
    """None unless both are on the map."""
    crossed: list[Crossed]

    @property
    def hexes(self) -> float | None:
        """None if no range was given, or people have walked too far since."""
        return self.distance.hexes if self.distance and self.distance.holds else None

    def required_hexes(self) -> float:
        if (length := self.hexes) is None:
            raise self.ask_for_range()
        return length

    def ranged(self, part: Part) -> Part:
        """Mark the term for range with the hexes that it was counted between."""
        typed = ranges.as_typed(self.context, self.observer, self.subject)
        if not self.ends or (typed and typed.holds):
            return part
        return sourced(part, f"map, {' to '.join(map(hexes.text, self.ends))}")

    def ask_for_range(self) -> Refusal:
        if self.world.actor:
            return Refusal(f"You can't judge the range to {self.subject.name}: ask the referee.")
        ends, drift = (self.observer, self.subject), self.distance.drift if self.distance else {}
        places = [None if drift.get(end.id) else self.world.place_of(end) for end in ends]
        line = " ".join(
            quoted((place or end).name) for place, end in zip(places, ends, strict=True)
        )
        pair = f"from {self.observer.name} to {self.subject.name}"
        if self.distance:
            what = (
                f"The range {pair} was {self.distance.hexes:g}, but that was "
                f"{hexes_text(self.distance.walked)} of walking ago"
            )
            advice = f"give it again, with `range {line}` and the hexes."
            return Lacking(what, advice, f"range {line}", {"Range in hexes": ""})
        unplaced = [end.name for end in ends if not ground.hex_of(end)]
        on_map = f", or give {unplaced[0]} a hex" if len(unplaced) == 1 else ""
        advice = f"give it with `range {line} 25`{on_map}."
        return Lacking(f"No range {pair}", advice, f"range {line}", {"Range in hexes": ""})

    def _name(self, found: Piece, share: float) -> str:
        first, second = self.ends or ((0, 0), (0, 0))
        spot = hexes.along(first, second, round(share * hexes.distance(first, second)))
        return walls.piece_name(self.world, found, spot)

    def _low_wall_beside(self, end: End) -> Crossed | None:
        at = ground.hex_of(end)
        return next(
            (c for c in self.crossed if at and c.piece.is_low and c.piece.is_beside(at)), None
        )

    @property
    def low_wall(self) -> Crossed | None:
        """The one that the subject is behind."""
        return self._low_wall_beside(self.subject)

    @property
    def walls_lain_behind(self) -> list[Crossed]:
        """The low walls that hide one end or the other, who is prone."""
        prone = (
            e for e in (self.subject, self.observer) if isinstance(e, Figure) and self._is_prone(e)
        )
        found = [wall for end in prone if (wall := self._low_wall_beside(end))]
        return found[:1] if found[:1] == found[1:] else found

    @property
    def has_sight(self) -> bool:
        return self._in_the_way() is None

    @property
    def clear_share(self) -> float:
        """How far along the line sight reaches, from 0 to 1."""
        return found[0].share if (found := self._in_the_way()) else 1

    def _is_prone(self, figure: Figure) -> bool:
        return is_prone(self.world.book, figure.here.posture)

    def _in_the_way(self) -> tuple[Crossed, Figure | None] | None:
        """Return what stops sight, and whoever lies prone behind it if it is low."""
        if wall := next((each for each in self.crossed if each.piece.blocks_sight), None):
            return wall, None
        for end in (self.subject, self.observer) if self.crossed else ():
            wall = self._low_wall_beside(end)
            if wall and isinstance(end, Figure) and self._is_prone(end):
                return wall, end
        return None

    @property
    def obstacle(self) -> str | None:
        """Say what stops sight, if anything does. It stops it both ways."""
        if (found := self._in_the_way()) is None:
            return None
        wall, prone = self._name(*found[0]), found[1]
        return f"{prone.name} is prone behind {wall}" if prone else f"{wall} is in the way"

    def require_sight(self, advice: str = "") -> None:
        if obstacle := self.obstacle:
            raise Refusal(
                f"{self.observer.name} can't see {self.subject.name}: {obstacle}.{advice}"
            )

    @property
    def cover(self) -> Cover | None:
        if isinstance(self.subject, Figure) and self.subject.here.cover:
            return Cover(self.subject.here.cover)
        wall = self._low_wall_beside(self.subject)
        return Cover(BEHIND_COVER, f"behind {self._name(*wall)}") if wall else None

    def _barriers(self) -> Iterator[tuple[Row, Crossed | None]]:
        """Each wall, shut door and window crossed; and those of the places left and entered."""
        book = self.world.book
        there, here = (self.world.place_of(end) for end in (self.subject, self.observer))
        for place in () if here is there else filter(None, (there, here)):
            is_drawn = self.ends and place.area
            wall = book[WALL][place.wall].cells["sound"] if place.wall and not is_drawn else ""
            yield from ((book[BARRIER][name], None) for name in (wall, *place.barriers) if name)
        for spot in walls.spots(self.crossed, hexes.distance(*self.ends) if self.ends else 0):
            muffling = [
                (book[BARRIER][name], each) for each in spot if (name := each.piece.barrier)
            ]
            if muffling:
                yield min(muffling, key=lambda each: each[0].whole("modifier"))

    @property
    def barriers(self) -> list[Term]:
        return [Term(row, self._name(*wall) if wall else "") for row, wall in self._barriers()]

    @property
    def muffling(self) -> int:
        """The sum of the barriers, which is quicker to find than their names."""
        return sum(row.whole("modifier") for row, _ in self._barriers())

    def _is_through(self, place: Place) -> bool:
        if self.ends and place.area:
            return place.area.is_crossed(*self.ends)
        return any(self.world.place_of(end) is place for end in (self.observer, self.subject))

    @property
    def level_of_light(self) -> list[Term]:
        """The light that counts is the subject's, unless a level was typed."""
        world, at = self.world, ground.hex_of(self.subject)
        if any(name in LIGHT_LEVELS for name in self.context.light):
            return []
        level, origin = ground.light_at(world, at, ground.places_around(world, self.subject))
        return [Term(world.book[VISIBILITY][level], origin)] if level else []

    @property
    def light(self) -> list[Term]:
        """Rows of 4C add, but each counts once."""
        world = self.world
        origins = {term.row.name: "" for term in conditions_for(world, self.observer)}
        for place in world.scene.places.values():
            veils = [
                name for name in place.light if name not in LIGHT_LEVELS and name not in origins
            ]
            if veils and self._is_through(place):
                origins |= dict.fromkeys(veils, f"through {place.name}")
        origins |= dict.fromkeys(self.context.light, "")
        others = (Term(world.book[VISIBILITY][name], origin) for name, origin in origins.items())
        return [*self.level_of_light, *others]

    def modifiers(self, *senses: str) -> list[Part]:
        """Return what the subject's places add to rolls made against it by those senses."""
        return [
            Part(place.name, value, f"the place's modifier on {sense}")
            for place in ground.places_around(self.world, self.subject)
            for sense, value in place.modifiers.items()
            if sense in senses
        ]


def is_too_tall_for(found: Piece, heights: Container[int]) -> bool:
    """High ground lifts a line over all but buildings, and the walls of the high place itself."""
    is_building = found.run.roofed and (found.run.opening or found.blocks_sight)
    return bool(is_building) or found.run.place in heights


def _over_the_top(world: World, crossed: list[Crossed], ends: tuple[End, End]) -> list[Crossed]:
    heights = {p.id for end in ends for p in ground.places_around(world, end) if p.high}
    if not heights:
        return crossed

    return [each for each in crossed if is_too_tall_for(each.piece, heights)]


def between(
    world: World, observer: End, subject: End, context: Context = _NOTHING_TYPED
) -> Between:
    """Answer for a pair. What was typed for the roll, in `context`, overrules the scene."""
    typed = ranges.as_typed(context, observer, subject)
    start = ground.hex_of(observer)
    end = ground.hex_of(subject)
    if not (start and end):
        distance = typed or ranges.last_known(world, observer, subject)
        return Between(world, observer, subject, context, distance, None, [])
    crossed = walls.on_line(world, start, end)
    if crossed:
        crossed = _over_the_top(world, crossed, (observer, subject))
    counted = Distance(max(1, hexes.distance(start, end)), {})
    distance = typed if typed and typed.holds else counted
    return Between(world, observer, subject, context, distance, (start, end), crossed)
