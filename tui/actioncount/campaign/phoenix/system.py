"""Phoenix Command, as the shared clock, roster and screens see it."""

from collections.abc import Sequence
from typing import Any

from actioncount.campaign.entry import COMMON_KINDS, period_text
from actioncount.campaign.geography import relocate
from actioncount.campaign.phoenix import checks, sheet
from actioncount.campaign.phoenix.clock import counts, loop
from actioncount.campaign.phoenix.fire import shooting, weapons
from actioncount.campaign.phoenix.senses import attempts
from actioncount.campaign.phoenix.senses.situation import GUN_COMBAT, OBSERVATION, PERCEPTION
from actioncount.campaign.phoenix.wounds import injury, recovery
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure, Place, Task
from actioncount.campaign.system import Glance, Owed, Section, Stat, Switch, System
from actioncount.errors import Refusal
from actioncount.rules.phoenix.actions import derive_combat_actions
from actioncount.rules.phoenix.catalog import TABLES
from actioncount.rules.phoenix.percentile import skill_odds
from actioncount.rules.tables import Book
from actioncount.text import listing, quoted

_DERIVED_FROM = ("str", "agi", "int", "load")
_SWITCHES = {
    "sight-range": Switch(
        "Range for sight",
        {
            "example": "as the rules' worked example: -10 at 25 hexes",
            "table": "as table 4A prints it: +10 at 25 hexes",
        },
    )
}


class Phoenix(System):
    name = "phoenix"
    title = "Phoenix Command"
    tables = TABLES
    switches = _SWITCHES
    stats = (
        Stat("ca", "combat actions", 1, 24, rollable=False),
        Stat("str", "strength", 1, 99),
        Stat("int", "intelligence", 1, 99),
        Stat("wil", "will", 1, 99),
        Stat("hlt", "health", 1, 99),
        Stat("agi", "agility", 1, 99),
        Stat("load", "load", 0, 999, rollable=False, decimal=True),
        Stat("kv", "knockout value", 1, 999, rollable=False),
    )
    highest_level = 20
    start = (1, 1, 1)
    periods = ("phase", "impulse", "count")
    kinds = ("spot", "identify", "hear", "shot", *COMMON_KINDS)
    columns = ("Actions", "Attention", "Weapon")

    def skills(self, book: Book) -> Sequence[str]:
        return (GUN_COMBAT, OBSERVATION, PERCEPTION, "identification")

    def skill_text(self, book: Book, level: int) -> str:
        return f"{level} (odds {skill_odds(book, level)})"

    def clock_text(self, world: World, public: bool = False) -> str:
        _, impulse, count = world.scene.clock
        of = "" if public else f" of {max(count, counts.counts_in(world, impulse))}"
        return period_text(world.scene.clock) + of

    def conditions_text(self, world: World) -> str:
        return ", ".join(world.scene.light)

    def refresh(self, play: Play, figure: Figure) -> str:
        stats = figure.stats
        missing = [key for key in _DERIVED_FROM if key not in stats]
        if "ca" in stats or missing:
            figure.combat_actions = int(stats.get("ca", 0))
        else:
            figure.combat_actions = derive_combat_actions(
                play.book,
                strength=int(stats["str"]),
                agility=int(stats["agi"]),
                intelligence=int(stats["int"]),
                gun_combat=figure.skills.get(GUN_COMBAT, 0),
                load=stats["load"],
            )
        if figure.arms:
            capacity = weapons.armament(play, figure)[1].capacity
            figure.arms.rounds = min(figure.arms.rounds, capacity)
        if figure.here.tasks or figure.here.attempt:
            self.require_actions(play, figure)
        if figure.wounds and figure.wounds.knockout and injury.knockout_value(figure) is None:
            raise Refusal(f"{figure.name}'s knockout roll in this impulse rests on Will: keep it.")
        if figure.role == "target" or "ca" in stats:
            return ""
        if missing:
            return f"no Combat Actions yet: give ca, or {listing(missing)}"
        return f"{figure.combat_actions} Combat Actions"

    def copy_traits(self, play: Play, model: Figure, figure: Figure) -> None:
        figure.kind, figure.feet, figure.looks = model.kind, model.feet, model.looks
        figure.descriptions = dict(model.descriptions)
        if (arms := model.arms) and figure.role != "target":
            weapons.hand_over(play, figure, weapons.loaded(play, arms.weapon, arms.silenced))
        if figure.here.place is None and (place := play.place_of(model)):
            relocate(play, figure, place.id)

    def place_sections(self, world: World, place: Place) -> list[Section]:
        return sheet.place_sections(world, place)

    def require_actions(self, world: World, figure: Figure) -> None:
        if not any(counts.actions_of(world, figure)):
            name = quoted(figure.name)
            raise Refusal(f"{figure.name} needs Combat Actions for that: `set {name} ca 4`, say.")

    def acts(self, world: World, figure: Figure) -> bool:
        return counts.acts(world, figure)

    def time_of_action(self, world: World, figure: Figure, nth: int) -> list[int]:
        return counts.time_of_action(world, figure, nth)

    def owed(self, world: World) -> list[Owed]:
        kinds = (checks.owed, attempts.owed, shooting.owed, injury.owed, recovery.owed)
        return [owed for owed_of_kind in kinds for owed in owed_of_kind(world)]

    def why_no_roll(self, world: World, figure: Figure) -> str | None:
        return attempts.why_no_roll(world, figure)

    def close_count(self, play: Play) -> None:
        loop.close_count(play)

    def finish_task(self, play: Play, figure: Figure, task: Task) -> None:
        loop.finish_task(play, figure, task)

    def is_pending(self, world: World) -> bool:
        return loop.rolls_are_coming(world) or any(recovery.timers(world, f) for f in world.figures)

    def glance(self, world: World, figure: Figure) -> Glance:
        return sheet.glance(world, figure)

    def own_sections(self, world: World, figure: Figure) -> list[Section]:
        return sheet.own_sections(world, figure)

    def referee_sections(self, world: World, figure: Figure) -> list[Section]:
        return sheet.referee_sections(world, figure)

    def facts(self, world: World, figure: Figure) -> dict[str, Any]:
        return sheet.facts(world, figure)


SYSTEM = Phoenix()
