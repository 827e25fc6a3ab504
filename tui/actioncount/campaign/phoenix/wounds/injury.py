"""A wound, the knockout roll that it brings, and the time spent down."""

from functools import partial

from actioncount import limits
from actioncount.campaign import knowledge, roster
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.clock.durations import duration_text
from actioncount.campaign.phoenix.ruleset import GUN_COMBAT
from actioncount.campaign.phoenix.senses import attempts
from actioncount.campaign.phoenix.wounds import recovery
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.phoenix import Knockout, Wounds
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.errors import Refusal
from actioncount.rules.phoenix import wounds as rules
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE
from actioncount.rules.phoenix.catalog import INCAPACITATION
from actioncount.rules.roll import KnockoutRoll, Part, RollKind, Sequel
from actioncount.rules.working import needs_text
from actioncount.text import listing, quoted

_PLACES_KEPT = 20


def knockout_value(figure: Figure) -> int | None:
    if "kv" in figure.stats:
        return int(figure.stats["kv"])
    if "wil" not in figure.stats:
        return None
    return rules.knockout_value(int(figure.stats["wil"]), figure.skills.get(GUN_COMBAT, 0))


def _is_fatal(wounds: Wounds) -> bool:
    return wounds.damage >= rules.FATAL_DAMAGE


def wound(
    play: Play, figure: Figure, damage: int, places: list[str], placed_by_hand: bool = False
) -> None:
    time_left = recovery.critical_left(play, figure)
    wounds = figure.wounds = figure.wounds or Wounds()
    wounds.damage = min(wounds.damage + damage, limits.DAMAGE)
    wounds.places = [*wounds.places, *places][-_PLACES_KEPT:]
    wounds.fresh = not figure.is_dead
    recovery.restart(play, figure, time_left)
    text = f"{figure.name} takes {damage:,} damage"
    text += (f", {wounds.damage:,} in all" if wounds.damage != damage else "") + (
        ": fatal" if _is_fatal(wounds) else ""
    )
    placed = text + (f" ({listing(places, most=4)})" if places else "")
    told = knowledge.to_party(figure, f"{figure.name} is hit") | knowledge.to_player(figure, placed)
    # A shot's own line has already told the referee where it hit.
    play.log(EventKind.WOUND, placed if placed_by_hand else text, figure, told=told, alert=True)
    attempts.break_off(play, figure, "wounded")
    if wounds.knockout and not _is_fatal(wounds):
        # There is one roll in an impulse, so the same die is read against the new total.
        _judge(play, figure, wounds, _prepare(play, figure, wounds)[0], wounds.knockout)


def owed(world: World) -> list[Owed[KnockoutRoll]]:
    wounded = [
        (figure, wounds)
        for figure in world.figures
        if (wounds := figure.wounds) and wounds.fresh and not wounds.knockout
        if not _is_fatal(wounds) and not figure.down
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
        raise Refusal(f"{figure.name}'s knockout roll needs Will: `set {name} wil 10`, say.")
    return value


def _prepare(world: World, figure: Figure, wounds: Wounds) -> list[KnockoutRoll]:
    value = _required_value(figure)
    row = rules.knockout_row(world.book, wounds.damage, value)
    damage = Part("damage", wounds.damage, f"over {row.name} x Knockout Value {value}")
    return [
        KnockoutRoll(
            RollKind.KNOCKOUT,
            figure.name,
            row.whole("chance"),
            parts=[damage],
            source=row.source,
            by=figure.id,
        )
    ]


def _settle(figure: Figure, wounds: Wounds, play: Play, rolls: list[KnockoutRoll]) -> None:
    play.dice.expect_at_most(2)
    rolls[0].roll, rolls[0].typed = play.dice.percentile(figure.id, "knockout")
    wounds.knockout = Knockout(rolls[0].roll)
    _judge(play, figure, wounds, rolls[0], wounds.knockout)


def _judge(
    play: Play, figure: Figure, wounds: Wounds, roll: KnockoutRoll, knockout: Knockout
) -> None:
    first_reading, roll.roll = roll.roll is not None, knockout.roll
    roll.incapacitated = knockout.roll < roll.chance
    roll.success, verdict = not roll.incapacitated, "stays up"
    if roll.incapacitated:
        row = rules.knockout_row(play.book, wounds.damage, _required_value(figure))
        knockout.kind = rules.incapacitation_kind(play.book, row, wounds.damage, knockout.roll)
        die, typed = (
            play.dice.digit(figure.id, "time-down")
            if knockout.die is None
            else (knockout.die, False)
        )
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


def close_impulse(play: Play) -> None:
    """Apply deaths and knockouts, which take effect when the impulse ends."""
    fallen = []
    for figure in play.figures:
        if not (wounds := figure.wounds) or not wounds.fresh:
            continue
        knockout, wounds.knockout, wounds.fresh = wounds.knockout, None, False
        if _is_fatal(wounds):
            fallen.append((figure, recovery.die(figure, wounds)))
        elif knockout and knockout.kind:
            wounds.condition, wounds.out_for = knockout.kind, knockout.phases * IMPULSES_IN_PHASE
            text = f"{figure.name} is down, {knockout.kind} for {duration_text(wounds.out_for)}"
            fallen.append((figure, text))
    roster.take_down(play, fallen)
