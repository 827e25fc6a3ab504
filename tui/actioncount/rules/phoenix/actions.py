"""Combat Actions, and how they fall across a phase's impulses (tables 1A to 1E)."""

from functools import lru_cache

from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import BASE_SPEED, COMBAT_ACTIONS, IMPULSES, MAX_SPEED
from actioncount.rules.phoenix.percentile import skill_odds
from actioncount.rules.tables import Book, Rows, column_at_or_below

IMPULSES_IN_PHASE = 4


def maximum_speed(book: Book, strength: int, agility: int, load: float) -> int | None:
    """Return None if the load is too heavy for table 1A."""
    speeds = book[BASE_SPEED].at_or_below(strength).columns("lb")
    nearest = min(speeds, key=lambda pounds: (abs(pounds - load), -pounds))
    if not speeds[nearest] or load > max(speeds):
        return None
    by_base_speed = book[MAX_SPEED].at_or_below(agility).columns("base")
    return int(column_at_or_below(by_base_speed, float(speeds[nearest])))


def derive_combat_actions(
    book: Book, *, strength: int, agility: int, intelligence: int, gun_combat: int, load: float
) -> int:
    if (speed := maximum_speed(book, strength, agility, load)) is None:
        raise Refusal(
            f"Table 1A has no speed for Strength {strength} under {load:g} lb: "
            "lighten the load, or type the Combat Actions (ca 4)."
        )
    by_factor = book[COMBAT_ACTIONS].at_or_below(speed).columns("isf")
    return int(column_at_or_below(by_factor, intelligence + skill_odds(book, gun_combat)))


def spread(book: Book, combat_actions: int) -> tuple[int, ...]:
    """Return the actions in each of a phase's impulses."""
    return _spread(book[IMPULSES], combat_actions)


@lru_cache(maxsize=256)
def _spread(rows: Rows, combat_actions: int) -> tuple[int, ...]:
    return tuple(map(int, rows.at_or_below(combat_actions).cells.values()))
