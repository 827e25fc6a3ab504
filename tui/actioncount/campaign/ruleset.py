"""The fixed facts of a rule system: its tables, characteristics, switches and clock."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module

from msgspec import Struct

from actioncount import SystemName
from actioncount.campaign.entry import EventKind
from actioncount.rules.tables import Book, Table


class Stat(Struct, frozen=True):
    key: str
    name: str
    low: int
    high: int
    rollable: bool = True
    decimal: bool = False


class Switch(Struct, frozen=True):
    title: str
    choices: Mapping[str, str]
    """Each setting and what it means. The first is the default."""
    offered: str = ""
    """The setting that the new-campaign form puts first, if that is not the default."""
    label: str = ""
    about: str = ""
    """With `label`, what the new-campaign form tells someone who has not read the rules."""


class Ruleset(Struct, frozen=True, dict=True):
    name: SystemName
    title: str
    about: str
    tables: Sequence[Table]
    switches: Mapping[str, Switch]
    stats: Sequence[Stat]
    highest_level: int
    periods: Sequence[str]
    """The clock's units, longest first."""
    kinds: Sequence[EventKind]
    """The kinds of event that its log can hold."""
    columns: tuple[str, str, str]
    """Roster headings for a Glance's actions, attention and weapon; empty where there is none."""
    skills: Callable[[Book], Sequence[str]]
    """Returns the skills that the rules themselves name."""
    skill_text: Callable[[Book, int], str]
    """Returns a level as the sheet shows it."""

    @cached_property
    def defaults(self) -> Mapping[str, str]:
        return {name: next(iter(switch.choices)) for name, switch in self.switches.items()}

    @property
    def start(self) -> list[int]:
        return [1] * len(self.periods)


@cache
def ruleset_named(name: str) -> Ruleset:
    # Imported on demand, so that a campaign pays to load only its own rules.
    ruleset: Ruleset = import_module(f"actioncount.campaign.{name}.ruleset").RULESET
    return ruleset
