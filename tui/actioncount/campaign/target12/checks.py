"""Target-12 checks: plain, helped (Option C), unsure (G) and timed."""

from functools import partial

from actioncount.campaign import asking, knowledge, secrets, tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.base import Withheld
from actioncount.campaign.records.target12 import Check, TimedCheck
from actioncount.campaign.state import Asked, Figure
from actioncount.campaign.system import AnyOwed, Owed
from actioncount.campaign.target12 import expertise, forecast, skills
from actioncount.errors import BadDice, Refusal
from actioncount.rules.dice import Dice
from actioncount.rules.roll import Part, RollKind, TwoDiceRoll
from actioncount.rules.target12 import helping
from actioncount.rules.target12.catalog import HELP
from actioncount.rules.target12.task import SUCCESSES
from actioncount.text import title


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


def throw(play: Play, roll: TwoDiceRoll) -> None:
    first, second = (play.dice.d10(roll.by, str(roll.kind)) for _ in range(2))
    roll.dice, roll.typed = [first.value, second.value], first.typed
    roll.total = sum(roll.dice) + sum(part.value for part in roll.parts)
    roll.outcome, roll.rule = skills.task_of(play, roll).judge(*roll.dice)
    roll.success = roll.outcome in SUCCESSES


def expect_dice(play: Play, rolls: int, *, one_secret: bool = False) -> None:
    play.dice.expect_at_most(2 * rolls)
    if play.dice.typed_left % 2 and not (one_secret and play.dice.typed_left == 2 * rolls - 1):
        raise BadDice("Type both dice, as in `roll 5 3`: their sum would hide doubles.")


def result_text(roll: TwoDiceRoll, *, public: bool = False) -> str:
    """A player reads her dice and the outcome; the total would give the modifiers away."""
    dice = "+".join(map(str, roll.dice))
    total = "" if public else f", total {roll.total}"
    return (
        f"{roll.parts[0].label}, {roll.source}: needs {roll.needs}, rolled {dice}{total}: "
        f"{roll.outcome} ({roll.rule})"
    )


def _throw_all(play: Play, check: Check, rolls: list[TwoDiceRoll]) -> str:
    """Throw the helper's dice and the main roll's; return both in the referee's words."""
    expect_dice(play, len(rolls), one_secret=check.unsure)
    main, lead = rolls[-1], ""
    if check.helper and check.helper_difficulty:
        throw(play, rolls[0])
        bonus = play.book[HELP][check.helper_difficulty].whole("bonus")
        help_given = helping.modifier_from(rolls[0].outcome, bonus)
        skills.add_part(play, main, Part(f"{title(check.helper)} helping", help_given, "Option C"))
        lead = f"helper {result_text(rolls[0])}, {help_given:+}. "
    throw(play, main)
    return f"{lead}{'unsure ' if check.unsure else ''}{result_text(main)}"


def _resolve(
    play: Play,
    figure: Figure,
    check: Check,
    rolls: list[TwoDiceRoll],
    d6: Dice,
    unfinished: TimedCheck | None = None,
) -> None:
    """Roll a check. If its task is `unfinished`, the player learns nothing until that ends."""
    text = f"{figure.name}, {_throw_all(play, check, rolls)}"
    play.fields["awards"] = awards = expertise.award(play, check, rolls, d6)
    earned = expertise.awards_text(awards)
    public = [f"{figure.name}, {result_text(roll, public=True)}" for roll in rolls]
    result = Withheld(check.skill, ". ".join(public) + earned, dict(awards), check.secret)
    if unfinished:
        unfinished.result, unfinished.unsure, told = result, check.unsure, []
        earned += " (it counts when the task ends)"
    elif check.unsure or check.secret:
        secrets.withhold(play, figure, result)
        die = f"{figure.name}, {title(check.skill)}: your die shows {rolls[-1].dice[0]}"
        told = [] if check.secret else [*public[:-1], die]
    else:
        secrets.add_awards(figure.expertise, awards)
        told = [result.text]
    audience = knowledge.to_party(figure, ". ".join(told)) if told else None
    play.log(
        EventKind.CHECK,
        text + earned,
        figure,
        rolls=rolls,
        told=audience,
        secret=check.secret,
        alert=True,
    )


def finish(play: Play, figure: Figure, task: TimedCheck) -> None:
    if task.result and (task.unsure or task.result.secret):
        secrets.withhold(play, figure, task.result)
    elif task.result:
        secrets.publish(play, figure, task.result)


def check_d6(play: Play, d6: Dice, most: int) -> None:
    if d6.typed_left and play.switch("f") != "on":
        raise Refusal("Expertise dice belong to Option F, which is off: `rule f on` first.")
    d6.expect_at_most(most)


def attempt(play: Play, figures: list[Figure], check: Check, d6: Dice, turns: int | None) -> None:
    """Roll now; a timed task with no dice typed is rolled in its last turn instead."""
    prepared = [prepare(play, figure, check) for figure in figures]
    check_d6(play, d6, expertise.dice_earned(play, check))
    dice_typed = d6.typed_left or all(play.dice.are_in_hand(figure.id) for figure in figures)
    queued: dict[int, TimedCheck] = {}
    if turns is not None:
        cost = turns * (helping.TIME_FACTOR if check.helper else 1)
        for figure in figures:
            pending = None if dice_typed else check
            task = TimedCheck(title(check.skill), cost, secret=check.secret, check=pending)
            tasks.enqueue(play, figure, queued.setdefault(figure.id, task))
    play.foresee(
        [roll for rolls in prepared for roll in rolls],
        lambda: _forecast(play, figures, check, [rolls[-1] for rolls in prepared]),
    )
    if queued and not dice_typed:
        return
    for figure, rolls in zip(figures, prepared, strict=True):
        if asking.must_ask(play, figure, check.secret) and not dice_typed:
            asking.ask(play, figure, Asked(check=check), rolls[-1])
        else:
            _resolve(play, figure, check, rolls, d6, queued.get(figure.id))


def _forecast(
    play: Play, figures: list[Figure], check: Check, mains: list[TwoDiceRoll]
) -> list[str]:
    lines = []
    for figure, main in zip(figures, mains, strict=True):
        helped = forecast.helped_chances(play, figure, check.helper, main) if check.helper else {}
        if helped:
            play.fields["helper_chances"] = {n: forecast.success_in(c) for n, c in helped.items()}
        own = forecast.check_lines(check, main, helped)
        lines += own if len(figures) == 1 else [f"{figure.name}: {own[0]}"]
    return lines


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
            player_dice=(4 if check.helper else 2) - (1 if check.unsure else 0),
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
    _resolve(play, figure, check, rolls, play.dice.with_typed(()))
