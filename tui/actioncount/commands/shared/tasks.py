"""Verbs for tasks and effects, as far as the two systems share them."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign import asking, tasks, trials
from actioncount.campaign.durations import DAY
from actioncount.campaign.effects import effect_text
from actioncount.campaign.entry import EventKind
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play
from actioncount.campaign.records.base import Chore
from actioncount.campaign.state import AnyTask, Effect, TimerUnit
from actioncount.campaign.system import system_of
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Seated, Slot, Topic, anything_left, keyword
from actioncount.commands.parser.words import unit_words
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import MODIFIER, known_skills
from actioncount.commands.shared.who import GROUP, GROUP_BEFORE_TEXT, names
from actioncount.errors import Refusal
from actioncount.text import fold

TASKS = Topic("Tasks and effects")
_LABEL_LENGTH = 2 * limits.NAME_LENGTH
_COST_UNITS = ("action", "actions", "turn", "turns")
_HIDING = "hiding"
_ONE = ("a", "an", "one")
_SHORT_UNITS = {"secs": "second", "mins": "minute", "hrs": "hour"}


class Duration(NamedTuple):
    amount: int
    unit: TimerUnit


def timer_units(ticks_in: Mapping[str, int]) -> dict[str, Duration]:
    """Return the units, and weeks, from the shortest up."""
    lengths = sorted({**ticks_in, "week": 7 * DAY}.items(), key=lambda each: each[1])
    return {unit: Duration(ticks, "impulse") for unit, ticks in lengths}


def read_label(reader: Reader, what: str, length: int) -> str:
    label = reader.text(what, length)
    if len(label) > _LABEL_LENGTH:
        raise Refusal(f"Keep that to {_LABEL_LENGTH} letters; `note` takes longer text.")
    return label


def read_costed_task(reader: Reader) -> Chore | None:
    """Read "cut fence 8"; return None, having read nothing, if no cost ends the line."""
    length = len(reader.words) - reader.index - 1
    if length > 0 and reader.peek(length) in _COST_UNITS:
        length -= 1
    if length < 1 or not reader.at_number(length):
        return None
    if length > 1 and reader.peek(length - 1) == "for":
        length -= 1
    label = read_label(reader, "a task", length)
    reader.skip("for")
    cost = reader.whole("a cost", 1, limits.TASK_COST)
    reader.skip(*_COST_UNITS)
    return Chore(label, cost)


def require_timer_fits(amount: int) -> int:
    if amount > limits.TIMER_IMPULSES:
        raise Refusal("A timer runs for ten years at most: give a shorter time.")
    return amount


def _read_how_many(reader: Reader) -> Fraction:
    """Read "3", "1.5", "an" or "half an"."""
    if reader.skip("half"):
        reader.skip(*_ONE)
        return Fraction(1, 2)
    if reader.skip(*_ONE):
        return Fraction(1)
    if "." in reader.peek():
        return Fraction(str(reader.decimal("a length of time", 0.1, limits.TIMER_IMPULSES)))
    if not reader.at_number() and reader.peek()[:1].isdigit():
        raise Refusal("Put a space between a number and its unit, as in `2 hours`.")
    return Fraction(reader.whole("a length of time", 1, limits.TIMER_IMPULSES))


def read_duration(reader: Reader, units: Mapping[str, Duration]) -> Duration:
    number = _read_how_many(reader)
    if (unit := _SHORT_UNITS.get(reader.peek(), "")) in units:
        reader.take("a unit of time")
    else:
        unit = reader.pick("a unit of time", unit_words(units))
    if (amount := number * units[unit].amount).denominator != 1:
        raise Refusal(f"The clock can't count {float(number):g} {unit}s: round it.")
    return Duration(require_timer_fits(int(amount)), units[unit].unit)


def _read_effect_label(reader: Reader) -> str:
    """Stop before a modifier, a scope or a time, which would do nothing as part of the name."""

    def stop(ahead: int) -> bool:
        return reader.peek(ahead) in ("for", "on") or reader.at_number(ahead)

    if reader.at_signed_number():
        raise Refusal("Name the effect before its modifier, as in `effect mara dazzled -5`.")
    is_quoted = reader.peek().startswith('"')
    label = read_label(reader, "the effect's name", reader.count_until(stop))
    unsigned = reader.at_number() and not reader.at_signed_number()
    if not is_quoted and (unsigned or re.search(r"[+-][0-9]+$", fold(label))):
        raise Refusal("A modifier is one word with a sign, as in `effect mara dazzled -5`.")
    return label


_EFFECT = Slot("NAME", _read_effect_label, label="Effect")


def _without_doer(example: str) -> str:
    verb, _, rest = example.split(" ", 2)
    return f"{verb} {rest}"


def task_verbs(
    read_task: Callable[[Reader], AnyTask],
    senses: Sequence[str],
    units: Mapping[str, Duration],
    do: Sequence[str],
    effect: Sequence[str],
) -> Topic:
    """Declare `do` and `effect`, with one system's costs, scopes, units of time and examples."""
    topic = Topic(TASKS.name)
    task = Slot("TASK [COST]", read_task, label="Task and cost")

    def read_scope(reader: Reader) -> str:
        stats = [stat.name for stat in reader.world.ruleset.stats if stat.rollable]
        tiers = (senses, [*known_skills(reader.world), *stats])
        advice = "name one that is in play, or put a name that has `on` in it in quotes."
        phrases = ({name: name for name in tier} for tier in tiers)
        return reader.pick("a sense or a skill", *phrases, advice=advice)

    scope = keyword(
        "on WHAT",
        f"what it affects: {', '.join([*senses, 'a skill'])}",
        read_scope,
        label="Only on",
    )
    time = keyword(
        "for TIME",
        f"a number of {'s, '.join(units)}s",
        lambda r: read_duration(r, units),
        label="Lasts",
    )

    @topic.verb(
        "do",
        "Queue a task, and say when it will end",
        GROUP_BEFORE_TEXT,
        task,
        examples=do,
        seated=Seated([_without_doer(line) for line in do]),
    )
    def _do(play: Play, args: Args) -> None:
        for figure in who.able(args[GROUP_BEFORE_TEXT]):
            tasks.enqueue(play, figure, replace(args[task]))

    @topic.verb(
        "effect",
        "Put a modifier on someone's rolls, for a time or until lifted",
        GROUP_BEFORE_TEXT,
        _EFFECT,
        options=[MODIFIER, scope, time],
        examples=effect,
    )
    def _effect(play: Play, args: Args) -> None:
        new = Effect(args[_EFFECT], sum(p.value for p in args.all(MODIFIER)), args.get(scope) or "")
        if duration := args.get(time):
            new.left, new.unit = duration
        affected = args[GROUP_BEFORE_TEXT]
        for figure in affected:
            others = [
                e
                for e in figure.effects
                if (fold(e.label), e.scope) != (fold(new.label), new.scope)
            ]
            if len(others) >= limits.EFFECTS_ON_CHARACTER:
                raise Refusal(f"{figure.name} has {len(others)} effects: `lift` some first.")
            figure.effects = [*others, replace(new)]
        play.log(EventKind.EFFECT, f"{names(affected)}: {effect_text(play, new)}", *affected)

    return topic


def _read_own(labels: Callable[[Reader], list[str]], what: str) -> Slot[str]:
    def phrases(reader: Reader) -> dict[str, str]:
        return {label: label for label in labels(reader)}

    def fits(reader: Reader) -> bool:
        reader.offers.append((reader.index, phrases(reader)))
        return anything_left(reader)

    def read(reader: Reader) -> str:
        return reader.pick(f"{'your' if reader.world.actor else 'their'} {what}", phrases(reader))

    return Slot(what.upper(), read, fits=fits)


def _activities(reader: Reader) -> list[str]:
    group = reader.args[GROUP]
    looking = (word for figure in group for word in system_of(reader.world).looking_words(figure))
    hiding = (_HIDING for figure in group if figure.here.hiding)
    trying = (trial.skill for figure in group for trial in figure.here.trials)
    queued = (task.label for figure in group for task in figure.here.tasks)
    return [*queued, *looking, *hiding, *trying]


_OWN_TASK = _read_own(_activities, "task")
_OWN_EFFECT = _read_own(lambda r: [e.label for f in r.args[GROUP] for e in f.effects], "effect")


@TASKS.verb(
    "stop",
    "Drop one task, or everything that someone is doing",
    GROUP,
    _OWN_TASK,
    examples=["stop mara"],
    seated=Seated(["stop"], summary="Drop one task, or everything that you are doing"),
)
def _stop(play: Play, args: Args) -> None:
    label = args.get(_OWN_TASK)
    for figure in args[GROUP]:
        tasks.cancel(
            play, figure, [task for task in figure.here.tasks if label in (None, task.label)]
        )
        if label == _HIDING and figure.here.hiding:
            tasks.stop_hiding(play, figure)
        trials.stop(play, figure, label)
        if label is None:
            asking.withdraw(play, figure)
        if label is None or label in system_of(play).looking_words(figure):
            mechanics_of(play).look_away(play, figure, "stopped")
    if not play.events:
        raise Refusal(f"{names(args[GROUP])}: no task or attempt to stop.")


@TASKS.verb(
    "lift", "End one effect early, or all of someone's", GROUP, _OWN_EFFECT, examples=["lift mara"]
)
def _lift(play: Play, args: Args) -> None:
    for figure in args[GROUP]:
        for effect in [e for e in figure.effects if args.get(_OWN_EFFECT) in (None, e.label)]:
            figure.effects.remove(effect)
            play.log(EventKind.EFFECT, f"{figure.name}: {effect.label} ends", figure)
    if not play.events:
        raise Refusal(f"{names(args[GROUP])}: no effect to lift.")
