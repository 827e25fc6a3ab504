"""The knockout roll, which is made once in each impulse that brings a wound."""

from functools import partial

from actioncount.campaign import knowledge
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.clock.durations import duration_text
from actioncount.campaign.phoenix.ruleset import GUN_COMBAT
from actioncount.campaign.phoenix.wounds import recovery
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.wounds import Knockout, Wounds
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.errors import Lacking
from actioncount.rules.phoenix import wounds as rules
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE
from actioncount.rules.phoenix.catalog import INCAPACITATION
from actioncount.rules.roll import KnockoutRoll, Part, RollKind, Sequel
from actioncount.rules.working import needs_text
from actioncount.text import quoted


def knockout_value(figure: Figure) -> int | None:
    if "kv" in figure.stats:
        return int(figure.stats["kv"])
    if "wil" not in figure.stats:
        return None
    return rules.knockout_value(int(figure.stats["wil"]), figure.skills.get(GUN_COMBAT, 0))


def _shock(wounds: Wounds) -> int:
    return sum(wound.shock for wound in wounds.taken if wound.is_new)


def owed(world: World) -> list[Owed[KnockoutRoll]]:
    wounded = [
        (figure, wounds)
        for figure in world.figures
        if (wounds := figure.wounds) and wounds.fresh and not wounds.knockout
        if not recovery.is_fatal(wounds) and not figure.down
    ]
    if wounded and not counts.is_last_count(world):
        return []
    return [
        Owed(
            figure,
            RollKind.KNOCKOUT,
            partial(_prepare, world, figure, wounds),
            partial(_settle, figure, wounds),
        )
        for figure, wounds in wounded
    ]


def _required_value(figure: Figure) -> int:
    if (value := knockout_value(figure)) is None:
        name = quoted(figure.name)
        what = f"{figure.name}'s knockout roll needs Will"
        raise Lacking(what, f"`set {name} wil 10`, say.", f"set {name}", {"Will": "wil"})
    return value


def _prepare(world: World, figure: Figure, wounds: Wounds) -> list[KnockoutRoll]:
    value = _required_value(figure)
    row = rules.knockout_row(world.book, wounds.damage + (shock := _shock(wounds)), value)
    parts = [Part("damage", wounds.damage, f"over {row.name} x Knockout Value {value}")]
    parts += [Part("shock", shock, "table 6A, in this impulse only")] if shock else []
    return [
        KnockoutRoll(
            RollKind.KNOCKOUT,
            figure.name,
            row.whole("chance"),
            parts=parts,
            source=row.source,
            by=figure.id,
        )
    ]


def _settle(figure: Figure, wounds: Wounds, play: Play, rolls: list[KnockoutRoll]) -> None:
    play.dice.expect_at_most(2)
    rolls[0].roll, rolls[0].typed = play.dice.percentile(figure.id, "knockout")
    wounds.knockout = Knockout(rolls[0].roll)
    _judge(play, figure, wounds, rolls[0], wounds.knockout)


def read_again(play: Play, figure: Figure, wounds: Wounds) -> None:
    """There is one roll in an impulse, so the same die is read against the new total."""
    if wounds.knockout and not recovery.is_fatal(wounds):
        _judge(play, figure, wounds, _prepare(play, figure, wounds)[0], wounds.knockout)


def _judge(
    play: Play, figure: Figure, wounds: Wounds, roll: KnockoutRoll, knockout: Knockout
) -> None:
    first_reading = roll.roll is not None
    roll.roll = knockout.roll
    roll.incapacitated = knockout.roll < roll.chance
    roll.success, verdict = not roll.incapacitated, "stays up"
    knockout.kind = None
    if roll.incapacitated:
        row = rules.knockout_row(play.book, wounds.damage + _shock(wounds), _required_value(figure))
        knockout.kind = rules.incapacitation_kind(play.book, row, wounds.damage, knockout.roll)
        die, typed = knockout.die, False
        if die is None:
            die, typed = play.dice.digit(figure.id, "time-down")
        knockout.die, knockout.phases = die, rules.phases_down(play.book, wounds.damage, die)
        verdict = f"{knockout.kind} for {duration_text(knockout.phases * IMPULSES_IN_PHASE)}"
        roll.outcome = knockout.kind
        roll.sequels.append(Sequel("time down", 10, die, verdict, typed, INCAPACITATION.source))
    again = "" if first_reading else " read again"
    text = (
        f"{figure.name}, knockout roll{again}: {needs_text(roll)}, rolled {roll.roll:02}: {verdict}"
    )
    told = knowledge.to_player(figure, text)
    play.log(
        EventKind.WOUND, text, figure, rolls=[roll] if first_reading else [], told=told, alert=True
    )
