"""Target-12 checks: plain, helped (Option C), unsure (G) and timed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate

from actioncount.campaign import asking, knowledge, secrets, tasks, trials, trialtext
from actioncount.campaign.entry import EventKind
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.base import Withheld
from actioncount.campaign.records.target12 import Check, TimedCheck
from actioncount.campaign.state import Asked, Figure
from actioncount.campaign.system import AnyOwed, Attention, Owed, PlayerDice
from actioncount.campaign.target12 import expertise, forecast, skills, wording
from actioncount.errors import BadDice, Refusal
from actioncount.rules.dice import Dice
from actioncount.rules.roll import Part, RollKind, TwoDiceRoll
from actioncount.rules.target12 import helping
from actioncount.rules.target12.catalog import HELP
from actioncount.rules.target12.task import SUCCESSES
from actioncount.rules.working import needs_text, percent
from actioncount.text import count, title


def prepare(
    world: World, figure: Figure, check: Check, kind: RollKind = RollKind.CHECK
) -> list[TwoDiceRoll]:
    main = skills.prepare(world, kind, figure, check.skill, check.difficulty, *check.parts)
    if not check.helper or not check.helper_difficulty:
        return [main]
    return [
        skills.prepare(world, RollKind.HELP, figure, check.helper, check.helper_difficulty),
        main,
    ]


def _throw(play: Play, roll: TwoDiceRoll) -> None:
    first, second = (play.dice.d10(roll.by, str(roll.kind)) for _ in range(2))
    roll.dice, roll.typed = [first.value, second.value], first.typed
    roll.total = sum(roll.dice) + sum(part.value for part in roll.parts)
    roll.outcome, roll.rule = skills.task_of(play, roll).judge(*roll.dice)
    roll.success = roll.outcome in SUCCESSES


def _dice_in(check: Check) -> int:
    return 4 if check.helper else 2


def player_dice(check: Check) -> PlayerDice:
    helper = f"two d10 for {title(check.helper)}, then " if check.helper else ""
    main = f"{'one' if check.unsure else 'two'} d10 for {title(check.skill)}"
    secret_dice = 1 if check.unsure else 0
    return PlayerDice(_dice_in(check) - secret_dice, helper + main)


def expect_dice(play: Play, declared: Sequence[Check]) -> None:
    """Typed dice come in pairs, but may stop short of an unsure roll's secret one."""
    ends, typed = list(accumulate(map(_dice_in, declared))), play.dice.typed_left
    play.dice.expect_at_most(ends[-1])
    if typed % 2 and not (declared[0].unsure and typed + 1 in ends):
        raise BadDice("Type both dice, as in `roll 5 3`: their sum would hide doubles.")


def help_bonus(world: World, check: Check) -> int:
    difficulty = check.helper_difficulty
    return world.book[HELP][difficulty].whole("bonus") if difficulty else 0


def throw_all(play: Play, check: Check, rolls: list[TwoDiceRoll]) -> None:
    """Throw the helper's dice, if there is a helper, and then the main roll's."""
    *helpers, main = rolls
    for helper in helpers:
        _throw(play, helper)
        given = helping.modifier_from(helper.outcome, help_bonus(play, check))
        skills.add_part(play, main, Part(f"{title(helper.skill or '')} helping", given, "Option C"))
    _throw(play, main)


def report(
    play: Play,
    figure: Figure,
    check: Check,
    rolls: list[TwoDiceRoll],
    d6: Dice,
    unfinished: TimedCheck | None = None,
) -> None:
    """Log a thrown check. If its task is `unfinished`, the player learns nothing until it ends."""
    text = wording.referees_text(figure, check, rolls)
    play.fields["awards"] = awards = expertise.award(play, check, rolls, d6)
    earned = expertise.awards_text(awards)
    public = wording.players_text(figure, rolls) + earned
    result = Withheld(check.skill, public, dict(awards), check.secret)
    if unfinished:
        unfinished.result, unfinished.unsure = result, check.unsure
        told = ""
        earned += " (it counts when the task ends)"
    elif check.unsure or check.secret:
        secrets.withhold(play, figure, result)
        told = "" if check.secret else wording.own_die_text(figure, rolls)
    else:
        secrets.add_awards(figure.expertise, awards)
        told = result.text
    audience = knowledge.to_party(figure, told) if told else None
    play.log(
        EventKind.CHECK,
        text + earned,
        figure,
        rolls=rolls,
        told=audience,
        secret=check.secret,
        alert=True,
    )


def _note_try(play: Play, figure: Figure, task: TimedCheck, main: TwoDiceRoll) -> None:
    """Call when a task's roll has just been logged."""
    if task.repeats:
        succeeded = bool(main.success)
        task.goes_on = trials.tries_again(figure, succeeded, task.repeats.unsure)
        next_try = "when this one ends" if task.goes_on else None
        play.events[-1].text += trials.try_text(task.tries + 1, succeeded, next_try)


def finish(play: Play, figure: Figure, task: TimedCheck) -> None:
    if task.result and (task.unsure or task.result.secret):
        secrets.withhold(play, figure, task.result)
    elif task.result:
        secrets.publish(play, figure, task.result)
    if task.goes_on:
        again = TimedCheck(task.label, task.cost, secret=task.secret, check=task.repeats)
        again.repeats, again.tries = task.repeats, task.tries + 1
        figure.here.tasks.insert(0, again)


def repeated_attention(world: World, figure: Figure) -> Iterator[Attention]:
    """Show the tries and the odds of each timed task that is tried again."""
    for task in figure.here.tasks:
        if isinstance(task, TimedCheck) and task.repeats:
            odds, likelihood = "can't try now", None
            with suppress(Refusal):
                main = prepare(world, figure, task.repeats)[-1]
                likelihood = forecast.chance(world, figure, task.repeats, main)
                odds = f"{needs_text(main)} ({percent(likelihood)})"
            pace = f"every {count(task.cost, 'turn')}"
            details = trialtext.roster_details(pace, task.tries, odds, likelihood)
            yield Attention(f"↻ {task.label}", details, task.secret)


def check_d6(play: Play, d6: Dice, most: int) -> None:
    if d6.typed_left and play.switch("f") != "on":
        raise Refusal("Expertise dice belong to Option F, which is off: `rule f on` first.")
    if d6.typed_left and not most:
        raise Refusal("With `riskless`, a success earns no die: leave `d6` out.")
    d6.expect_at_most(most)


def attempt(
    play: Play, figures: list[Figure], check: Check, d6: Dice, turns: int | None, repeats: bool
) -> None:
    """Roll now; a timed task with no dice typed is rolled in its last turn instead."""
    prepared = [prepare(play, figure, check) for figure in figures]
    expect_dice(play, [check] * len(figures))
    if turns and 0 < play.dice.typed_left <= _dice_in(check) * (len(figures) - 1):
        raise BadDice("For a group's timed task, type everyone's dice or nobody's.")
    check_d6(play, d6, expertise.dice_earned(play, check))
    dice_typed = d6.typed_left or all(play.dice.are_in_hand(figure.id) for figure in figures)
    queued: dict[int, TimedCheck] = {}
    if turns is not None:
        cost = turns * (helping.TIME_FACTOR if check.helper else 1)
        for figure in figures:
            pending = None if dice_typed else check
            task = TimedCheck(title(check.skill), cost, secret=check.secret, check=pending)
            task.repeats = check if repeats else None
            tasks.enqueue(play, figure, queued.setdefault(figure.id, task))
    said = wording.notes(play, [check], is_timed=bool(turns))
    play.foresee(
        [roll for rolls in prepared for roll in rolls],
        lambda: forecast.odds_lines(play, figures, check, [rolls[-1] for rolls in prepared]) + said,
    )
    play.remarks += said
    if queued and not dice_typed:
        return
    may_wait = not (queued or d6.typed_left)
    for figure, rolls in zip(figures, prepared, strict=True):
        if may_wait and asking.must_ask(play, figure, check.secret):
            asking.ask(play, figure, Asked(check=check), rolls[-1])
        else:
            throw_all(play, check, rolls)
            report(play, figure, check, rolls, d6, queued.get(figure.id))
            if queued:
                _note_try(play, figure, queued[figure.id], rolls[-1])


def owed(world: World) -> list[AnyOwed]:
    waiting: list[tuple[Figure, Asked | TimedCheck]] = [
        (figure, asked) for figure in world.figures for asked in figure.here.asked
    ]
    waiting += [
        (f, task)
        for f in world.figures
        if isinstance(task := tasks.last_action_now(world, f), TimedCheck)
    ]
    return [
        Owed(
            figure,
            RollKind.CHECK,
            partial(prepare, world, figure, check),
            partial(_settle, figure, holder, check),
            check.secret,
            player_dice(check),
        )
        for figure, holder in waiting
        if (check := holder.check)
    ]


def _settle(
    figure: Figure, holder: Asked | TimedCheck, check: Check, play: Play, rolls: list[TwoDiceRoll]
) -> None:
    if isinstance(holder, Asked):
        figure.here.asked.remove(holder)
    else:
        holder.check = None
    expect_dice(play, [check])
    throw_all(play, check, rolls)
    report(play, figure, check, rolls, play.dice.with_typed(()))
    if isinstance(holder, TimedCheck):
        _note_try(play, figure, holder, rolls[-1])
