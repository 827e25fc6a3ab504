"""Verbs for the clock, the rolls that it owes, and undo."""

from actioncount import limits
from actioncount.campaign import clock, undo
from actioncount.campaign.play import Play
from actioncount.campaign.state import Figure
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Args, Slot, Topic, anything_left, choice
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import read_dice
from actioncount.errors import Refusal

CLOCK = Topic("The clock")
_EVENT = "event"


def _at_name(reader: Reader) -> bool:
    reader.offers.append((reader.index, who.figures_by_name(reader.world)))
    return anything_left(reader) and not reader.at_number()


_STEPS = Slot(
    "N",
    lambda reader: reader.whole("the number of steps", 1, limits.PHASES_IN_ONE_STEP),
    fits=Reader.at_number,
)
_PERIOD = choice(
    "PERIOD|event",
    "run to the start of the next such period, or until something needs the referee",
    lambda world: {
        **{word: period for period in world.system.periods for word in (period, f"{period}s")},
        _EVENT: _EVENT,
    },
)
_ROLLER: Slot[Figure] = Slot("WHO", who.read_figure, fits=_at_name)
_DICE = Slot("DICE", read_dice, fits=anything_left)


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
        clock.foresee(play, play.system.owed(play))
        play.foresee([], lambda: ["No roll is owed in this count."])
    period = args.get(_PERIOD) or play.system.periods[-1]
    if period != _EVENT:
        clock.advance_periods(play, period, args.get(_STEPS) or 1)
    elif _STEPS in args:
        raise Refusal("`next event` takes no number: it stops at the first.")
    else:
        clock.advance_to_event(play)


@CLOCK.verb(
    "roll",
    "Settle a roll that is owed; bare dice settle the first",
    _ROLLER,
    _DICE,
    examples=["roll mara", "roll"],
)
def _roll(play: Play, args: Args) -> None:
    figure = args.get(_ROLLER)
    owed = [each for each in play.system.owed(play) if figure is None or each.figure is figure]
    if not owed:
        reason = figure and play.system.why_no_roll(play, figure)
        who_owes = f"{figure.name} owes no" if figure else "Nobody owes a"
        raise Refusal(
            reason or f"{who_owes} roll now. For a check, end its line with `roll` and the dice."
        )
    play.dice = play.dice.with_typed(args.get(_DICE) or ())
    clock.settle(play, owed[0])


@CLOCK.verb("undo", "Take back the last command", examples=["undo"])
def _undo(play: Play, args: Args) -> None:
    undo.undo(play)


@CLOCK.verb("redo", "Do again what was undone, with the same dice", examples=["redo"])
def _redo(play: Play, args: Args) -> None:
    undo.redo(play)
