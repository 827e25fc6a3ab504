"""A Target-12 check in words, for the referee and for the player."""

from collections.abc import Sequence

from actioncount.campaign.play import World
from actioncount.campaign.records.target12 import Check
from actioncount.campaign.state import Figure
from actioncount.rules.roll import TwoDiceRoll
from actioncount.text import title


def _result_text(roll: TwoDiceRoll, *, public: bool = False) -> str:
    """A player reads her dice and the outcome; the total would give the modifiers away."""
    dice = "+".join(map(str, roll.dice))
    total = "" if public else f", total {roll.total}"
    return (
        f"{roll.parts[0].label}, {roll.source}: needs {roll.needs}, rolled {dice}{total}: "
        f"{roll.outcome} ({roll.rule})"
    )


def referees_text(figure: Figure, check: Check, rolls: list[TwoDiceRoll]) -> str:
    *helpers, main = rolls
    lead = "".join(f"helper {_result_text(roll)}, {main.parts[-1].value:+}. " for roll in helpers)
    return f"{figure.name}, {lead}{'unsure ' if check.unsure else ''}{_result_text(main)}"


def players_text(figure: Figure, rolls: list[TwoDiceRoll]) -> str:
    return ". ".join(f"{figure.name}, {_result_text(roll, public=True)}" for roll in rolls)


def own_die_text(figure: Figure, rolls: list[TwoDiceRoll]) -> str:
    """Return what a player reads of an unsure roll."""
    *helpers, main = rolls
    die = f"{figure.name}, {title(main.skill or '')}: your die shows {main.dice[0]}"
    return f"{players_text(figure, helpers)}. {die}" if helpers else die


def notes(world: World, declared: Sequence[Check], is_timed: bool) -> list[str]:
    """Say what a referee might otherwise overlook in what was declared."""
    said = []
    if not is_timed and any(check.helper for check in declared):
        said.append("With a helper, it takes at least twice as long (Option C).")
    marks = [word for word in ("unusual", "stress") if getattr(declared[0], word)]
    if marks and world.switch("f") != "on":
        words = " or ".join(f"`{word}`" for word in marks)
        said.append(f"Option F is off, so {words} earns nothing: `rule f on` counts expertise.")
    return said
