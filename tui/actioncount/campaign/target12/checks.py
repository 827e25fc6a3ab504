"""Target-12 checks: plain, helped (Option C), competing (D), unsure (G) and timed."""

from functools import partial

from actioncount.campaign import asking, knowledge, secrets, tasks
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Asked, Check, Figure, Task
from actioncount.campaign.system import Owed
from actioncount.campaign.target12 import expertise, forecast, skills
from actioncount.errors import BadDice, Refusal
from actioncount.rules.dice import Dice
from actioncount.rules.roll import Part, Roll
from actioncount.rules.target12 import helping
from actioncount.rules.target12.catalog import HELP
from actioncount.rules.target12.task import SUCCESSES
from actioncount.text import title


def prepare(world: World, figure: Figure, check: Check, kind: str = "check") -> list[Roll]:
    main = skills.prepare(world, kind, figure, check.skill, check.difficulty, *check.parts)
    if not check.helper or not check.helper_difficulty:
        return [main]
    return [skills.prepare(world, "help", figure, check.helper, check.helper_difficulty), main]


def throw(play: Play, roll: Roll) -> None:
    first, second = play.dice.d10(), play.dice.d10()
    roll.dice, roll.typed = [first.value, second.value], first.typed
    roll.total = sum(roll.dice) + sum(part.value for part in roll.parts)
    roll.outcome, roll.rule = skills.task_of(play, roll).judge(*roll.dice)
    roll.success = roll.outcome in SUCCESSES


def expect_dice(play: Play, rolls: int, *, one_secret: bool = False) -> None:
    play.dice.expect_at_most(2 * rolls)
    if play.dice.typed_left % 2 and not (one_secret and play.dice.typed_left == 2 * rolls - 1):
        raise BadDice("Type both dice, as in `roll 5 3`: their sum would hide doubles.")


def result_text(roll: Roll, *, public: bool = False) -> str:
    """A player reads her dice and the outcome; the total would give the modifiers away."""
    dice = "+".join(map(str, roll.dice or ()))
    total = "" if public else f", total {roll.total}"
    return (
        f"{roll.parts[0].label}, {roll.source}: needs {roll.needs}, rolled {dice}{total}: "
        f"{roll.outcome} ({roll.rule})"
    )


def _resolve(figure: Figure, check: Check, d6: Dice | None, play: Play, rolls: list[Roll]) -> None:
    expect_dice(play, len(rolls), one_secret=check.unsure)
    main, lead = rolls[-1], ""
    if check.helper and check.helper_difficulty:
        throw(play, rolls[0])
        bonus = play.book[HELP][check.helper_difficulty].whole("bonus")
        help_given = helping.modifier_from(rolls[0].outcome or "", bonus)
        skills.add_part(play, main, Part(f"{title(check.helper)} helping", help_given, "Option C"))
        lead = f"helper {result_text(rolls[0])}, {help_given:+}. "
    throw(play, main)
    play.fields["awards"] = awards = expertise.award(
        play, check, rolls, d6 or play.dice.with_typed(())
    )
    earned = expertise.awards_text(awards)
    public = [f"{figure.name}, {result_text(roll, public=True)}" for roll in rolls]
    result = ". ".join(public) + earned
    told = [result]
    if check.unsure or check.secret:
        secrets.withhold(figure, check.skill, result, awards)
        die = f"{figure.name}, {title(check.skill)}: your die shows {(main.dice or [0])[0]}"
        told = [] if check.secret else [*public[:-1], die]
    else:
        secrets.credit(figure, awards)
    play.log(
        "check",
        f"{figure.name}, {lead}{'unsure ' if check.unsure else ''}{result_text(main)}{earned}",
        figure,
        rolls=rolls,
        told=knowledge.to_party(figure, ". ".join(told)) if told else None,
        secret=check.secret,
        alert=True,
    )


def check_d6(play: Play, d6: Dice, most: int) -> None:
    if d6.typed_left and play.switch("f") != "on":
        raise Refusal("Expertise dice belong to Option F, which is off: `rule f on` first.")
    d6.expect_at_most(most)


def attempt(play: Play, figures: list[Figure], check: Check, d6: Dice, turns: int | None) -> None:
    """Roll now; a timed task with no dice typed is rolled in its last turn instead."""
    prepared = [prepare(play, figure, check) for figure in figures]
    check_d6(play, d6, expertise.dice_earned(play, check))
    deferred = turns is not None and not play.dice.typed_left and not d6.typed_left
    if turns is not None:
        cost = turns * (helping.TIME_FACTOR if check.helper else 1)
        for figure in figures:
            pending = check if deferred else None
            tasks.enqueue(
                play, figure, Task(title(check.skill), cost, check=pending, secret=check.secret)
            )
    play.foresee(
        [roll for rolls in prepared for roll in rolls],
        lambda: _forecast(play, figures, check, [rolls[-1] for rolls in prepared]),
    )
    if not deferred:
        for figure, rolls in zip(figures, prepared, strict=True):
            if asking.must_ask(play, figure, check.secret) and not d6.typed_left:
                asking.ask(play, figure, Asked(check=check), rolls[-1])
            else:
                _resolve(figure, check, d6, play, rolls)


def _forecast(play: Play, figures: list[Figure], check: Check, mains: list[Roll]) -> list[str]:
    lines = []
    for figure, main in zip(figures, mains, strict=True):
        helped = forecast.helped_chances(play, figure, check.helper, main) if check.helper else {}
        if helped:
            play.fields["helper_chances"] = {n: forecast.success_in(c) for n, c in helped.items()}
        own = forecast.check_lines(check, main, helped)
        lines += own if len(figures) == 1 else [f"{figure.name}: {own[0]}"]
    return lines


def owed(world: World) -> list[Owed]:
    waiting: list[tuple[Figure, Asked | Task]] = [
        (figure, asked) for figure in world.figures for asked in figure.here.asked
    ]
    waiting += [(f, task) for f in world.figures if (task := tasks.last_action_now(world, f))]
    return [
        Owed(
            figure,
            "check",
            partial(prepare, world, figure, check),
            partial(_settle, figure, holder, check),
            check.secret,
            player_dice=(4 if check.helper else 2) - (1 if check.unsure else 0),
        )
        for figure, holder in waiting
        if (check := holder.check)
    ]


def _settle(
    figure: Figure, holder: Asked | Task, check: Check, play: Play, rolls: list[Roll]
) -> None:
    if isinstance(holder, Asked):
        figure.here.asked.remove(holder)
    else:
        holder.check = None
    _resolve(figure, check, None, play, rolls)
