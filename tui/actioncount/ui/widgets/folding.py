"""The roster's rows: the party first, the fallen last, and alike characters folded into one."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property, lru_cache
from itertools import groupby

from msgspec import Struct

from actioncount.campaign import sheet
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Glance, system_of
from actioncount.text import split_number


def in_order(world: World) -> list[Figure]:
    return sorted(world.figures, key=lambda figure: (figure.down, not figure.is_pc))


class Reading:
    """What a figure's row says, worked out when it is first asked for."""

    def __init__(self, world: World, figure: Figure) -> None:
        self._world, self.figure = world, figure

    @cached_property
    def glance(self) -> Glance:
        return sheet.glance(self._world, self.figure)

    @cached_property
    def doing(self) -> sheet.Doing:
        return sheet.doing(self._world, self.figure)

    @cached_property
    def acts(self) -> bool:
        return system_of(self._world).acts(self._world, self.figure)

    @property
    def gist(self) -> Hashable:
        """All but its name and where it is."""
        glance, doing = self.glance, self.doing
        heeds = tuple(map(str, glance.attention))
        return (
            self.acts,
            str(doing),
            doing.more,
            tuple(glance.actions),
            heeds,
            glance.weapon,
            glance.tally,
        )


class Row(Struct, frozen=True):
    members: list[Reading]
    is_open: bool = False
    """It is a fold, and its members' own rows follow it."""

    @property
    def is_fold(self) -> bool:
        return len(self.members) > 1

    @property
    def names(self) -> list[str]:
        """Ways to name it, the fullest first: Guard2,6-8 and Guard ×4."""
        if not self.is_fold:
            return [self.members[0].figure.name]
        stem = split_number(self.members[0].figure.name)[0]
        numbers = sorted(split_number(each.figure.name)[1] or 0 for each in self.members)
        runs = [
            [n for _, n in run] for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0])
        ]
        spans = (f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        return [stem + ",".join(spans), f"{stem.rstrip()} ×{len(numbers)}"]

    @property
    def situation(self) -> str:
        """What is true of them all."""
        first, *rest = (each.glance.situation.split(", ") for each in self.members)
        return ", ".join(part for part in first if all(part in other for other in rest))


def _family(figure: Figure) -> Hashable:
    """Only those with the same family can be alike, and this is far quicker to find than a gist."""
    stem, number = split_number(figure.name)
    if figure.is_pc or number is None:
        return figure.id
    tasks = tuple((t.label, t.paid, t.cost, t.whereabouts) for t in figure.here.tasks)
    return stem, figure.side, figure.role, figure.down, tasks


@lru_cache(maxsize=2)  # The present world, and the one that a step would bring.
def rows_of(world: World, opened: frozenset[int]) -> list[Row]:
    """A fold is open if its first member's id is among `opened`."""
    readings = [(Reading(world, figure), _family(figure)) for figure in in_order(world)]
    sizes = Counter(family for _, family in readings)
    alike: dict[Hashable, list[Reading]] = {}
    for reading, family in readings:
        alike.setdefault((family, sizes[family] > 1 and reading.gist), []).append(reading)
    rows = []
    for members in alike.values():
        is_open = len(members) > 1 and members[0].figure.id in opened
        rows += [Row(members, is_open), *(Row([each]) for each in members if is_open)]
    return rows
