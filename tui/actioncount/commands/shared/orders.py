"""A player's own orders. Each is read and planned in her outlook, and only then made real."""

import re
from random import Random

from msgspec.structs import replace

from actioncount.campaign import knowledge, outlook, tasks, trials
from actioncount.campaign.deadline import Deadline
from actioncount.campaign.entry import Named
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Journal, Play, World, scratch_copy
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.language import Hint, Language, language_of
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Slot, Topic
from actioncount.commands.shared import who
from actioncount.commands.shared.tasks import TASKS
from actioncount.errors import Refusal
from actioncount.rules.dice import Cup, Dice
from actioncount.text import quoted

UNSETTLED = "The referee has something to settle first."
_ADVICE = re.compile(r"[:;] [^:;]*?`(\w+)[^`]*`.*$")


def seat_language(world: World) -> Language:
    return language_of(world.state.system).seated


def _for_a_player(world: World, message: str) -> str:
    """Where a message advises a command that only the referee has, send her to the referee."""
    advice = _ADVICE.search(message)
    referees = language_of(world.state.system).verbs.keys() - {"help", *seat_language(world).verbs}
    if advice and advice[1] in referees:
        return f"{message[: advice.start()]}: ask the referee."
    return message


def _rehearsal(known: World, journal: Journal, previewing: bool) -> Play:
    return scratch_copy(known, Dice(Cup(Random(0))), journal, previewing)


def preview(known: World, journal: Journal, line: str, deadline: Deadline) -> Hint:
    rehearsal = _rehearsal(known, journal, previewing=True)
    rehearsal.deadline = deadline
    hint = seat_language(known).preview(rehearsal, line)
    if hint.kind == "problem":
        return hint._replace(lines=[_for_a_player(known, text) for text in hint.lines])
    return hint


def _as_it_stands(world: World, piece: str | Named) -> str | Named:
    """`amend` looks a name up by its id, which fails for what she only remembers by that name."""
    if isinstance(piece, str):
        return piece
    place = world.scene.places.get(piece.id)
    is_current = piece.id in world.state.figures or (place and place.name == piece.name)
    return piece if is_current else quoted(piece.name)


def give(play: Play, me: Figure, line: str) -> None:
    """Every refusal is one that she may read."""
    rehearsal = _rehearsal(mechanics_of(play).outlook(play, me), play.journal, previewing=False)
    rehearsal.deadline, planned = play.deadline, rehearsal.state.figures[me.id]
    before = replace(planned.here, tasks=list(planned.here.tasks), trials=list(planned.here.trials))
    try:
        seat_language(play).run(rehearsal, line)
    except Refusal as refusal:
        raise Refusal(_for_a_player(play, str(refusal))) from None
    old, new = ({id(task) for task in here.tasks} for here in (before, planned.here))
    pairs = zip(outlook.open_tasks(me), before.tasks, strict=True)
    play.meant = ["order ", Named("figure", me.name, me.id), " "]
    play.meant += [_as_it_stands(play, piece) for piece in rehearsal.meant]
    try:
        tasks.cancel(play, me, [real for real, known in pairs if id(known) not in new])
        for real, known in zip(trials.known_to_player(me), before.trials, strict=True):
            if known not in planned.here.trials:
                trials.end(play, real)
        added = [task for task in planned.here.tasks if id(task) not in old]
        mechanics_of(play).adopt(play, me, added, before, planned.here)
    except Refusal:
        raise Refusal(UNSETTLED) from None


def _offer_what_she_knows(reader: Reader, me: Figure) -> None:
    """Offer the words with which her own seat would complete the order, and say if it is short."""
    if (key := ("outlook", me.id)) not in reader.worked_out:
        reader.worked_out[key] = mechanics_of(reader.world).outlook(reader.world, me)
    trial = Reader(reader.worked_out[key], reader.line)
    trial.index, trial.offers = reader.index, reader.offers
    try:
        seat_language(reader.world).read_command(trial)
    except Unfinished:
        raise
    except Refusal:
        pass  # The preview says what is wrong, in her words.


def _read_order(reader: Reader) -> str:
    """Put her letters for any true names in quotes, which is how `amend` runs an order again."""
    reader.offers.append((reader.index, seat_language(reader.world).verbs))
    me = reader.args[_PLAYER]
    if not isinstance(reader.world, Play):  # A line that is being run needs no offers.
        _offer_what_she_knows(reader, me)
    line = reader.text("an order")
    for figure in reader.world.figures:
        if letter := knowledge.contact_of(me, figure).letter:
            line = line.replace(f'"{figure.name}"', letter)
    return line


def _read_player(reader: Reader) -> Figure:
    if not (figure := who.read_figure(reader)).is_pc:
        raise Refusal(f"{figure.name} is no player's character: give the order itself.")
    return figure


_PLAYER = Slot("WHO", _read_player)
_ORDER = Slot("ORDER...", _read_order, "as she would type it, with her letters for her contacts")

ORDERS = Topic(TASKS.name)


@ORDERS.verb(
    "order",
    "Give an order as a player's seat would, planned from what her character knows",
    _PLAYER,
    _ORDER,
    examples=["order mara do tie the boat 3"],
)
def _order(play: Play, args: Args) -> None:
    give(play, args[_PLAYER], args[_ORDER])
