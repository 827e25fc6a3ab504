"""What time does to the wounded: coming round, the critical time, the recovery roll, healing."""

from collections.abc import Iterable
from functools import partial

from actioncount.campaign import clock, knowledge, roster
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.clock.durations import IMPULSES_IN, duration_text
from actioncount.campaign.phoenix.wounds import disability
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.wounds import DEAD, DISABLED, Wounds
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.errors import Refusal
from actioncount.rules.phoenix import percentile
from actioncount.rules.phoenix import wounds as rules
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE
from actioncount.rules.roll import Part, PercentileRoll, RollKind
from actioncount.rules.working import result_text
from actioncount.text import count


def is_fatal(wounds: Wounds) -> bool:
    return wounds.damage >= rules.FATAL_DAMAGE


def prognosis(world: World, figure: Figure) -> rules.Prognosis | None:
    """Return None unless a recovery roll is still to come and Health is known."""
    wounds = figure.wounds
    if not wounds or wounds.heals_in or figure.is_dead or "hlt" not in figure.stats:
        return None
    return rules.prognosis(world.book, wounds.damage, int(figure.stats["hlt"]), wounds.care)


def critical_left(world: World, figure: Figure) -> int | None:
    """Return the impulses until the recovery roll falls due."""
    found = prognosis(world, figure)
    if not figure.wounds or not found or found.critical_phases is None:
        return None
    return max(0, found.critical_phases * IMPULSES_IN_PHASE - figure.wounds.elapsed)


def restart(world: World, figure: Figure, time_left: int | None) -> None:
    """Restart the critical time after a new wound, with no more left than there was before."""
    if wounds := figure.wounds:
        wounds.heals_in = wounds.elapsed = 0
        whole_time = critical_left(world, figure)
        if whole_time is not None and time_left is not None:
            wounds.elapsed = max(0, whole_time - time_left)


def prognosis_text(world: World, figure: Figure) -> str:
    wounds = figure.wounds
    if not wounds or figure.is_dead:
        return ""
    if wounds.heals_in:
        return f"stable, healed in {duration_text(wounds.heals_in)}"
    if "hlt" not in figure.stats:
        return "no critical time until Health (hlt) is set"
    if not (found := prognosis(world, figure)):
        return "too slight for a recovery roll"
    left = critical_left(world, figure)
    due = "at leisure" if left is None else f"in {duration_text(left)}" if left else "now"
    odds = "no chance" if found.needs is None else f"needs {found.needs:02}"
    return f"{wounds.care}: recovery roll {due}, {odds}"


def timers(world: World, figure: Figure) -> list[int]:
    if not figure.wounds:
        return []
    running = (figure.wounds.out_for, figure.wounds.heals_in, critical_left(world, figure))
    return [impulses for impulses in running if impulses]


def pass_time(play: Play, impulses: int, figures: Iterable[Figure]) -> None:
    woken, healed = [], []
    for figure in figures:
        if not (wounds := figure.wounds) or wounds.fresh or figure.is_dead:
            continue
        if wounds.out_for:
            wounds.out_for = max(0, wounds.out_for - impulses)
            if not wounds.out_for and "body" in disability.disabled(figure):
                wounds.condition, text = DISABLED, f"{figure.name} comes round, but is disabled"
                play.log(
                    EventKind.WOUND, text, figure, told=knowledge.to_party(figure, text), alert=True
                )
            elif not wounds.out_for:
                woken.append(figure)
        if wounds.heals_in:
            wounds.heals_in -= impulses
            if wounds.heals_in <= 0:
                healed.append(figure)
            continue
        was_running = critical_left(play, figure)
        wounds.elapsed += impulses
        if was_running and not critical_left(play, figure):
            text = f"{figure.name}'s critical time is up: the recovery roll is due"
            play.log(
                EventKind.WOUND, text, figure, told=knowledge.to_player(figure, text), alert=True
            )
    roster.raise_up(play, woken, "comes round")
    heal(play, healed)


def pass_unseen(play: Play, figure: Figure, impulses: int) -> None:
    """Take each timer in turn, making the recovery roll unless it waits for a player's dice."""
    _roll_if_due(play, figure)
    while impulses and figure.wounds and not (figure.wounds.fresh or figure.is_dead):
        step = min([impulses, *timers(play, figure)])
        pass_time(play, step, [figure])
        impulses -= step
        _roll_if_due(play, figure)


def _roll_if_due(play: Play, figure: Figure) -> None:
    if critical_left(play, figure) == 0 and not (due := roll_for(play, figure)).holds_clock:
        clock.settle(play, due)


def heal(play: Play, figures: list[Figure]) -> None:
    felled = [figure for figure in figures if figure.wounds and figure.wounds.condition]
    for figure in figures:
        figure.wounds, text = None, f"{figure.name}'s wounds are healed"
        play.log(EventKind.WOUND, text, figure, told=knowledge.to_party(figure, text), alert=True)
    roster.raise_up(play, felled)


def die(figure: Figure, wounds: Wounds) -> str:
    """Mark the figure dead, and return the log's line for `roster.take_down`."""
    wounds.condition, wounds.out_for, wounds.fresh, wounds.knockout = DEAD, 0, False, None
    return f"{figure.name} is dead"


def roll_for(world: World, figure: Figure) -> Owed[PercentileRoll]:
    if not figure.wounds or not (found := prognosis(world, figure)):
        reason = prognosis_text(world, figure) or ("dead" if figure.wounds else "not wounded")
        raise Refusal(f"{figure.name} has no recovery roll to make: {reason}.")
    basis = f"{figure.wounds.damage:,} damage x 10 / Health {figure.stats['hlt']:g}"
    roll = PercentileRoll(
        RollKind.RECOVERY,
        figure.name,
        percentile.chance_of(found.needs),
        parts=[Part("Damage Total", int(found.damage_total), basis)],
        needs=found.needs,
        by=figure.id,
        source=f"{found.source}, {figure.wounds.care}",
    )
    return Owed(
        figure,
        RollKind.RECOVERY,
        lambda: [roll],
        partial(_settle, figure, figure.wounds, found.days),
    )


def owed(world: World) -> list[Owed[PercentileRoll]]:
    return [roll_for(world, f) for f in world.figures if f.wounds and critical_left(world, f) == 0]


def _settle(
    figure: Figure, wounds: Wounds, days: int, play: Play, rolls: list[PercentileRoll]
) -> None:
    play.dice.expect_at_most(1)
    roll = percentile.throw(rolls[0], play.dice)
    verdict = f"will live, and heal in {count(days, 'day')}" if roll.success else "dies"
    text = f"{figure.name}, recovery roll: {result_text(roll)}: {verdict}"
    play.log(
        EventKind.WOUND,
        text,
        figure,
        rolls=rolls,
        told=knowledge.to_party(figure, text),
        alert=True,
    )
    if roll.success:
        wounds.heals_in = days * IMPULSES_IN["day"]
    else:
        roster.take_down(play, [(figure, die(figure, wounds))])
