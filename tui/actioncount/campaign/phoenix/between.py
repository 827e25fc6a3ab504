"""What lies between two figures. Spotting, identifying, hearing and shooting all ask here."""

from typing import NamedTuple

from actioncount.campaign.phoenix import ranges
from actioncount.campaign.phoenix.ranges import Distance, End
from actioncount.campaign.play import World
from actioncount.campaign.records.phoenix import Context
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import BARRIER, VISIBILITY
from actioncount.rules.phoenix.sight import LIGHT_LEVELS, hexes_text
from actioncount.rules.tables import Row
from actioncount.text import quoted

_NOTHING_TYPED = Context()


class Between(NamedTuple):
    """The way from whoever looks, listens or fires, to the subject."""

    world: World
    observer: End
    subject: End
    context: Context
    distance: Distance | None

    @property
    def hexes(self) -> float | None:
        """None if no range was given, or people have walked too far since."""
        return self.distance.hexes if self.distance and self.distance.holds else None

    def required_hexes(self) -> float:
        if (hexes := self.hexes) is None:
            raise self.ask_for_range()
        return hexes

    def ask_for_range(self) -> Refusal:
        ends, drift = (self.observer, self.subject), self.distance.drift if self.distance else {}
        places = [None if drift.get(end.id) else self.world.place_of(end) for end in ends]
        line = " ".join(
            quoted((place or end).name) for place, end in zip(places, ends, strict=True)
        )
        pair = f"from {self.observer.name} to {self.subject.name}"
        if not self.distance:
            return Refusal(f"No range {pair}: give it with `range {line} 25`.")
        return Refusal(
            f"The range {pair} was {self.distance.hexes:g}, but that was "
            f"{hexes_text(self.distance.walked)} of walking ago: "
            f"give it again, as in `range {line} {self.distance.hexes:g}`."
        )

    @property
    def barriers(self) -> list[Row]:
        """A sound that leaves one place and enters another crosses the barriers of both."""
        there, here = (self.world.place_of(end) for end in (self.subject, self.observer))
        crossed = [] if here is there else [place for place in (there, here) if place]
        return [self.world.book[BARRIER][name] for place in crossed for name in place.barriers]

    @property
    def light(self) -> list[Row]:
        """Rows of 4C add, but a typed level of light stands in for the scene's."""
        own = self.observer.here.light if isinstance(self.observer, Figure) else []
        names, typed = [*self.world.scene.light, *own], self.context.light
        if any(name in LIGHT_LEVELS for name in typed):
            names = [name for name in names if name not in LIGHT_LEVELS]
        return [self.world.book[VISIBILITY][name] for name in dict.fromkeys([*names, *typed])]

    @property
    def cover(self) -> str | None:
        """The row of 4E for the subject's cover, if it has any."""
        return self.subject.here.cover if isinstance(self.subject, Figure) else None


def between(
    world: World, observer: End, subject: End, context: Context = _NOTHING_TYPED
) -> Between:
    """Answer for a pair. What was typed for the roll, in `context`, overrules the scene."""
    distance = ranges.as_typed(context, observer, subject) or ranges.last_known(
        world, observer, subject
    )
    return Between(world, observer, subject, context, distance)
