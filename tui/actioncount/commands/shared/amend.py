"""The verb that corrects an earlier command."""

from contextlib import suppress
from functools import partial
from itertools import islice

from actioncount.campaign import correction, groups, story
from actioncount.campaign.deadline import NEVER, TooSlow
from actioncount.campaign.entry import Entry, Named
from actioncount.campaign.play import Journal, Play, World
from actioncount.campaign.state import Figure, Place
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.language import language_of
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Slot, Topic, anything_left
from actioncount.commands.shared.clock import CLOCK
from actioncount.commands.shared.naming import RUN
from actioncount.errors import Lacking, Refusal
from actioncount.text import columns, fold, quoted, split_number

AMEND = Topic(CLOCK.name)
_DROP = "drop"
_LISTED = 20
_LARGEST_NUMBER = 10**9


def _run_spelling(world: World, run: Named) -> str:
    """Shift each end of a run as far as a correction has renumbered whoever was at that end."""
    if not (parts := RUN.fullmatch(run.name)):
        return run.name
    shifts = []
    for identifier, number in run.ends:
        figure = world.state.figures.get(identifier)
        stem, now = split_number(fold(figure.name)) if figure else ("", None)
        shifts.append(now - number if now and stem.startswith(parts[1]) else 0)
    return f"{parts[1]}{int(parts[2]) + shifts[0]}-{int(parts[3]) + shifts[-1]}"


def _spelling(world: World, named: Named) -> str:
    """Return the words that now name whom an earlier command meant."""
    if named.sort == "run":
        return _run_spelling(world, named)
    if named.sort == "group":
        known = groups.named_groups(world)
        if named.name not in known | groups.spelled_groups(world, known):
            raise Refusal(f"There would be no group '{named.name}'.")
        return quoted(named.name)
    away = {key: each.figure for key, each in world.state.away.items()}
    things: dict[int, Figure] | dict[int, Place] = (
        world.state.figures | away if named.sort == "figure" else world.scene.places
    )
    by_id = things.get(named.id)
    by_name = next((each for each in things.values() if fold(each.name) == fold(named.name)), None)
    # A correction can shift the numbers that `x8` hands out. Any other name was chosen.
    is_numbered = split_number(named.name)[1] is not None
    if (thing := (by_id or by_name) if is_numbered else (by_name or by_id)) is None:
        raise Refusal(f"{named.name} would not be there.")
    return f'"{thing.name}"'


def _rerun(play: Play, entry: Entry) -> None:
    line = "".join(p if isinstance(p, str) else _spelling(play, p) for p in entry.meant)
    language_of(play.state.system).run_from(play, Reader(play, line))


def _run_corrected(play: Play, line: str) -> None:
    try:
        language_of(play.state.system).run(play, line)
    except Lacking as lacking:
        if not lacking.fix:
            raise
        # An answer given now would come after the command that needs it, so none is asked for.
        raise Refusal(
            f"{lacking.what} That is how things stood at entry {play.number}: "
            "amend an earlier one to supply it."
        ) from None


def _is_a_roll(entry: Entry) -> bool:
    return str(entry.meant[0]).startswith("roll")


def _read_number(reader: Reader) -> int:
    return reader.whole("an entry's number", 1, _LARGEST_NUMBER)


def _read_line(reader: Reader) -> str:
    """Take the line as it stands: it is read against the campaign as that was at the time."""
    trial = reader.up_to(len(reader.line))
    with suppress(Refusal):  # Only for what it offers to complete.
        language_of(reader.world.state.system).read_command(trial)
    reader.offers += [(reader.index, [_DROP]), *trial.offers]
    line = reader.line[reader.words[reader.index].start :].strip()
    reader.index = len(reader.words)
    return line


def _latest(journal: Journal) -> list[Entry]:
    return list(islice(story.amendable(journal), _LISTED))


def _numbers_on_offer(journal: Journal, _: Args) -> dict[str, str]:
    return {f"{entry.number}  {entry.command}": str(entry.number) for entry in _latest(journal)}


def _line_as_it_was(journal: Journal, args: Args) -> dict[str, str]:
    entries = (entry for entry in story.amendable(journal) if entry.number == args.get(_NUMBER))
    return {entry.command: entry.command for entry in islice(entries, 1)}


_NUMBER = Slot(
    "N",
    _read_number,
    "the entry's number; alone, `amend` lists them",
    fits=anything_left,
    label="Entry number",
    form_help="the command to correct. The latest are listed, and review gives any other's number",
    from_log=_numbers_on_offer,
)
_LINE = Slot(
    "COMMAND...|drop",
    _read_line,
    "what it should have said",
    fits=anything_left,
    label="Should have been",
    form_help="pick the old line and edit it, or give a new one; `drop` leaves the command out",
    from_log=_line_as_it_was,
)


@AMEND.verb(
    "amend",
    "Correct or drop an earlier command; those after it run again with the same dice",
    _NUMBER,
    _LINE,
    examples=["amend 7 effect mara dazed -2", "amend 7 drop", "amend"],
)
def _amend(play: Play, args: Args) -> None:
    number, line = args.get(_NUMBER), args.get(_LINE)
    if number is None:
        _list_latest(play)
    elif line is None:
        raise Unfinished(f"the line to replace `{story.since(play, number)[0].command}`, or `drop`")
    elif fold(line) == _DROP:
        correction.amend(play, number, None, _rerun)
    elif fold(line).split()[:1] == [_DROP]:
        raise Refusal("`drop` leaves the whole command out, and takes nothing after it.")
    elif line[0].isdigit() and not _is_a_roll(old := story.since(play, number)[0]):
        raise Refusal(f"Type the whole line that should replace `{old.command}`.")
    else:
        verb = language_of(play.state.system).verb_begun(play, line)
        if verb and not verb.previewed and play.deadline is not NEVER:
            # Such as `import`, which must not read its file at every key.
            play.foresee([], lambda: [f"⏎ runs this `{verb.name}`, and lists what it changes."])
            raise TooSlow
        run = partial(_run_corrected, line=line)
        correction.amend(play, number, correction.Correction(line, run), _rerun)


def _list_latest(play: Play) -> None:
    if not (latest := _latest(play.journal)):
        raise Refusal(
            "There is no command to amend since the scene changed, or the save was upgraded."
        )
    play.only_looking = True
    play.remarks += columns([(str(entry.number), entry.command) for entry in latest])
