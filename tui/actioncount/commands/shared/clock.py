"""Verbs for the clock, the rolls that it owes, and undo."""

from actioncount import limits
from actioncount.campaign import clock, undo
from actioncount.campaign.entry import Named
from actioncount.campaign.play import Play
from actioncount.campaign.state import Figure
from actioncount.campaign.system import system_of
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, anything_left, choice
from actioncount.commands.parser.words import unit_words
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import read_dice
from actioncount.errors import Refusal

CLOCK = Topic("The clock")
_EVENT = "event"


def _at_name(reader: Reader) -> bool:
    reader.offers.append((reader.index, who.figures_by_name(reader.world)))
    if anything_left(reader) and not reader.at_number():
        return True
    for owed in system_of(reader.world).owed(reader.world)[:1]:  # Whom bare dice are meant for.
        reader.record(reader.index, Named("figure", owed.figure.name, owed.figure.id))
    return False


_STEPS = Slot(
    "N",
    lambda reader: reader.whole("the number of steps", 1, limits.PHASES_IN_ONE_STEP),
    fits=Reader.at_number,
    label="How many",
)
_COMMANDS = Slot(
    "N",
    lambda reader: reader.whole("the number of commands", 1, limits.COMMANDS_RETRACED),
    fits=Reader.at_number,
    label="How many",
)
_PERIOD = choice(
    "PERIOD|event",
    "run to the start of the next such period, or until something needs the referee",
    lambda world: {**unit_words(world.ruleset.periods), _EVENT: _EVENT},
    label="Step",
)
_ROLLERS: Slot[list[Figure]] = Slot("WHO", who.read_group, fits=_at_name)
_DICE = Slot("DICE", read_dice, fits=anything_left, label="Dice rolled")


@CLOCK.verb(
    "next",
    "Make the rolls still owed and move the clock on",
    _STEPS,
    options=[_PERIOD],
    examples=["next", "next event", "next 3"],
    previewed=False,
)
def _next(play: Play, args: Args) -> None:
    if play.previewing:
        clock.foresee(play, system_of(play).owed(play))
        play.foresee([], lambda: ["No roll is owed in this count."])
    period = args.get(_PERIOD) or play.ruleset.periods[-1]
    if period != _EVENT:
        clock.advance_periods(play, period, args.get(_STEPS) or 1)
    elif _STEPS in args:
        raise Refusal("`next event` takes no number: it stops at the first.")
    else:
        clock.advance_to_event(play)


@CLOCK.verb(
    "roll",
    "Settle a roll that is owed; bare dice settle the first",
    _ROLLERS,
    _DICE,
    examples=["roll mara", "roll"],
)
def _roll(play: Play, args: Args) -> None:
    owed, rollers = system_of(play).owed(play), args.get(_ROLLERS)
    first_of = {each.figure.id: each for each in reversed(owed)}
    due = [first_of[f.id] for f in rollers if f.id in first_of] if rollers else owed[:1]
    if not due:
        reason = rollers and system_of(play).why_no_roll(play, rollers[0])
        who_owes = f"{rollers[0].name} owes no" if rollers and not rollers[1:] else "Nobody owes a"
        raise Refusal(
            reason or f"{who_owes} roll now. For a check, end its line with `roll` and the dice."
        )
    clock.settle_each(play, due, args.get(_DICE) or [])


@CLOCK.verb(
    "undo", "Take back the last command, or several", _COMMANDS, examples=["undo", "undo 3"]
)
def _undo(play: Play, args: Args) -> None:
    undo.undo(play, args.get(_COMMANDS) or 1)


@CLOCK.verb("redo", "Do again what was undone, with the same dice", _COMMANDS, examples=["redo"])
def _redo(play: Play, args: Args) -> None:
    undo.redo(play, args.get(_COMMANDS) or 1)
