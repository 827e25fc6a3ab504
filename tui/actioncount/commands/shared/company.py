"""Verbs for leaving someone in a scene, and bringing someone from one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign import company, integrity
from actioncount.campaign.entry import EventKind, Named
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Presence, Scene, State
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, flag, keyword
from actioncount.commands.parser.words import Name
from actioncount.commands.shared import who
from actioncount.commands.shared.roster import ROSTER
from actioncount.errors import Refusal, SaveError
from actioncount.text import listing, quoted

COMPANY = Topic(ROSTER.name)


def _read_scene(reader: Reader) -> str:
    start, scenes = reader.index, [*reader.world.state.paused, reader.world.scene.name]
    phrases: dict[str, str] = {Name(name): name for name in scenes}
    name = reader.pick("a scene", phrases, advice="`scene` lists them.")
    reader.record(start, quoted(name))
    return name


def _scenes_searched(world: World) -> list[str]:
    with_someone_left = (each.scene for each in world.state.away.values())
    recent = list(world.state.paused)[-limits.SCENES_SEARCHED :]
    return list(dict.fromkeys([*recent, *with_someone_left]))


def _fetchable(world: World) -> Iterator[Name]:
    """Lazy, so that the paused scenes' files are read only when something asks for the names."""
    yield from (Name(figure.name) for figure in world.figures if figure.here.stays)
    yield from (Name(each.figure.name) for each in world.state.away.values())
    for scene in reversed(_scenes_searched(world)):
        with suppress(SaveError):  # Running the command reports a damaged file.
            yield from (Name(each.figure.name) for each in company.everyone_in(world, scene))


def _read_wanted(reader: Reader) -> str:
    """Their scene is not open yet, so the names are kept as typed."""
    start = reader.index
    joins = (i + 1 for i, word in enumerate(reader.words) if word.comma or word.text == "and")
    reader.offers += [(index, _fetchable(reader.world)) for index in (start, *joins)]
    reader.take("someone's name")
    while not reader.done and reader.peek() != "from":
        reader.take("someone's name")
    return reader.said_since(start)


_IN = keyword(
    "in SCENE", "a paused scene, to which they go at once", _read_scene, label="Send to scene"
)
_BEHIND = flag("behind", "the same as without it: they stay in this scene", label="Stay here")
_WANTED = Slot("WHO...", _read_wanted)
_FROM = keyword(
    "from SCENE", "needed if several scenes have such a name", _read_scene, label="From scene"
)


@COMPANY.verb(
    "leave",
    "Have someone stay behind when the party leaves this scene",
    who.NAMES,
    options=[_BEHIND, _IN],
    examples=["leave mara"],
)
def _leave(play: Play, args: Args) -> None:
    scene = args.get(_IN) or play.scene.name
    for figure in args[who.NAMES]:
        if scene == play.scene.name:
            company.hold_back(play, figure)
        else:
            company.send(play, figure, scene)


class _Match(NamedTuple):
    scene: str
    figures: list[company.Absent]
    meant: list[str | Named]


def _match_among(play: Play, typed: str, scene: str, there: list[company.Absent]) -> _Match | None:
    """Read the names as if those figures were the whole roster."""
    roster = {figure.id: replace(figure, here=Presence()) for figure, _ in there}
    reader = Reader(World(State(play.state.system, Scene(1, "", [1]), roster)), typed)
    try:
        ids = {figure.id for figure in who.read_names(reader)}
    except Refusal:
        return None
    found = [each for each in there if each.figure.id in ids]
    return _Match(scene, found, reader.meant()) if reader.done else None


def _record(play: Play, match: _Match, scene: str | None) -> None:
    """Note who was meant, for `amend`. A paused scene's own figures never change their names."""
    known = play.state.figures.keys() | play.state.away.keys()
    names = [p if isinstance(p, str) or p.id in known else _as_typed(p) for p in match.meant]
    is_from_scene = scene or any(each.figure.id not in known for each in match.figures)
    play.meant = ["bring ", *names, *([f' from "{match.scene}"'] if is_from_scene else [])]


def _as_typed(named: Named) -> str:
    return f'"{named.name}"' if named.sort == "figure" else quoted(named.name)


def _find(play: Play, typed: str, scene: str | None) -> _Match | None:
    searched = [scene] if scene else _scenes_searched(play)
    matches = (_match_among(play, typed, n, company.everyone_in(play, n)) for n in searched)
    found = list(filter(None, matches))
    if found[1:]:
        scenes = listing((match.scene for match in found), most=6)
        raise Refusal(f"'{typed[:40]}' fits someone in {scenes}: say which, with `from`.")
    return found[0] if found else None


def _not_found(play: Play, typed: str, scene: str | None) -> Refusal:
    if scene:
        there = listing((each.figure.name for each in company.everyone_in(play, scene)), most=8)
        return Refusal(f"'{typed[:40]}' is not a name in {scene}, which has {there or 'nobody'}.")
    return Refusal(f"'{typed[:40]}' is in no scene paused lately: add `from` and a scene's name.")


@COMPANY.verb(
    "bring",
    "Bring someone here from a paused scene, or call off a `leave`",
    _WANTED,
    options=[_FROM],
    examples=["bring mara"],
)
def _bring(play: Play, args: Args) -> None:
    typed, scene = args[_WANTED], args.get(_FROM)
    present = [company.Absent(figure, play.state.waited) for figure in play.figures]
    may_be_here = scene in (None, play.scene.name)
    here = _match_among(play, typed, play.scene.name, present) if may_be_here else None
    named_here = [each.figure for each in here.figures] if here else []
    if here and (staying := [figure for figure in named_here if figure.here.stays]):
        _record(play, here, None)
        for figure in staying:
            figure.here.stays = False
        play.log(EventKind.SETUP, f"{who.names(staying)} will go with the party", *staying)
        return
    if scene == play.scene.name:
        raise Refusal(f"{scene} is the scene in play: name a paused one.")
    if (match := _find(play, typed, scene)) is None:
        if here:
            raise Refusal(
                f"{who.names(named_here)}: here already. `leave` has someone stay behind."
            )
        raise _not_found(play, typed, scene)
    _record(play, match, scene)
    company.fetch(play, match.scene, match.figures)
    integrity.require_sound(play.state, "They can't be brought")
