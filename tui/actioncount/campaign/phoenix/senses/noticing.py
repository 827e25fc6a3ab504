"""Settling who sees and hears whom on the map, and logging only what changes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, product
from typing import NamedTuple

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.senses import awareness, contacts
from actioncount.campaign.phoenix.senses.awareness import Sense
from actioncount.campaign.phoenix.senses.survey import Survey
from actioncount.campaign.phoenix.senses.terms import FOOTSTEPS
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.senses import LastSeen
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes
from actioncount.rules.phoenix import percentile
from actioncount.rules.roll import PercentileRoll
from actioncount.rules.working import needs_text
from actioncount.text import listing, roll_call

_WORKINGS_KEPT = 100
"""In one count. A crowd that comes into view at once would otherwise fill the entry."""


class Stock(NamedTuple):
    """How things stood before a count or a command."""

    poses: dict[int, LastSeen]
    walked: dict[int, int]
    fired: set[int]


def take_stock(world: World) -> Stock:
    mapped = [figure for figure in world.figures if figure.here.hex]
    return Stock(
        {figure.id: contacts.pose_of(world, figure) for figure in mapped},
        {figure.id: figure.here.walked for figure in mapped},
        {figure.id for figure in mapped if figure.here.report},
    )


def take_in(survey: Survey, before: Stock) -> None:
    figures = survey.world.state.figures
    stepped = {key for key, walked in before.walked.items() if figures[key].here.walked != walked}
    survey.update(before.fired, stepped)


class _Change(NamedTuple):
    watchers: list[Figure]
    subjects: list[Figure]

    def text(self, one: str, several: str) -> str:
        verb = several if self.watchers[1:] else one
        return f"{_names(self.watchers)} {verb} {_names(self.subjects)}"

    def told(self, wording: Callable[[Figure, list[Figure]], str]) -> dict[int, str]:
        return {w.id: f"{w.name} {wording(w, self.subjects)}" for w in self.watchers if w.is_pc}


def _names(figures: list[Figure]) -> str:
    return roll_call([figure.name for figure in figures])


def _grouped(changes: Iterable[tuple[Figure, list[Figure]]]) -> list[_Change]:
    """Those with the same news share a line."""
    groups: dict[tuple[int, ...], _Change] = {}
    for watcher, subjects in changes:
        if subjects:
            key = tuple(sorted(subject.id for subject in subjects))
            ordered = sorted(subjects, key=lambda subject: subject.id)
            groups.setdefault(key, _Change([], ordered)).watchers.append(watcher)
    return list(groups.values())


def _labels(viewer: Figure, subjects: list[Figure]) -> str:
    return listing(knowledge.label(viewer, f) for f in knowledge.in_order_met(subjects, viewer))


def _nearest_first(viewer: Figure, subjects: Iterable[Figure]) -> list[Figure]:
    own = viewer.here.hex or (0, 0)
    return sorted(subjects, key=lambda f: (hexes.distance(own, f.here.hex or own), f.here.hex))


def drop_lost(play: Play, before: Stock) -> None:
    """Seen is seen until the line breaks. Then only the pose from before the change is kept."""
    losses = []
    for viewer in play.figures:
        seen = [play.state.figures[key] for key in viewer.here.sees]
        lost = [subject for subject in seen if not contacts.can_see(play, viewer, subject)]
        for subject in lost:
            pose = before.poses.get(subject.id) or contacts.pose_of(play, subject)
            contacts.lose_sight(viewer, subject, pose)
        if lost and viewer.able:
            opponents = (f for f in lost if awareness.are_opposed(play, viewer, f))
            losses.append(
                (viewer, [f for f in opponents if not knowledge.believes_down(viewer, f)])
            )
    for change in _grouped(losses):
        play.log(
            EventKind.SPOT,
            change.text("loses sight of", "lose sight of"),
            *change.watchers,
            *change.subjects,
            told=change.told(lambda viewer, lost: f"loses sight of {_labels(viewer, lost)}"),
            secret=True,
        )


def find_friends(world: World, among: Iterable[Figure]) -> None:
    """A player character needs no roll to see those on her own side, and knows them for it."""
    friends = [f for f in among if f.here.hex and awareness.is_with_party(world, f)]
    for viewer in world.party:
        unseen = (f for f in friends if f is not viewer and f.id not in viewer.here.sees)
        for friend in _nearest_first(viewer, unseen):
            if contacts.can_see(world, viewer, friend):
                contacts.catch_sight(world, viewer, friend)
        for key in viewer.here.contacts.keys() & viewer.here.sees:
            viewer.here.contacts[key].is_ally |= awareness.is_with_party(
                world, world.state.figures[key]
            )


def _lines_depend_on(world: World) -> object:
    scene = world.scene
    places = [(place.area, place.wall, place.high) for place in scene.places.values()]
    sides = [(figure.side, figure.role, figure.down) for figure in world.figures]
    rules = (world.switch("view"), repr(world.state.defined))
    return scene.terrain, dict(scene.doors), places, sides, rules


@contextmanager
def keeping_sight_true(play: Play) -> Iterator[None]:
    """After a command that puts someone elsewhere or changes the map, drop the lines it broke."""
    if play.previewing or play.actor:
        yield
        return
    before, setting = take_stock(play), _lines_depend_on(play)
    when = (play.scene.number, list(play.scene.clock))
    yield
    if play.only_looking or play.drafts or when != (play.scene.number, play.scene.clock):
        return
    if take_stock(play).poses != before.poses or _lines_depend_on(play) != setting:
        drop_lost(play, before)
        find_friends(play, play.party)


def settle(play: Play, before: Stock) -> None:
    """Close a count."""
    if not before.poses:
        return
    drop_lost(play, before)
    find_friends(play, play.figures)
    if not awareness.is_automatic(play):
        return
    survey = Survey(play)
    survey.require_few_enough()
    take_in(survey, before)
    unseen = [(figure, subjects) for figure in play.figures if (subjects := survey.unseen(figure))]
    awareness.throw_due(play, (watcher for watcher, _ in unseen), play.scene.clock[0])
    # Both senses are read before anyone reacts, since a patrol that stops is easier to see.
    sightings, hearings = [], []
    for watcher, subjects in unseen:
        play.deadline.check()
        noticed = _noticed(survey, watcher, subjects)
        sightings.append((watcher, noticed["sight"]))
        hearings.append((watcher, noticed["hearing"]))
    _see(play, survey, sightings)
    _hear(play, survey, hearings)
    for watcher, seen in sightings:
        if seen:
            tasks.make_way(play, watcher, f"sees {_names(seen)}")
    for watcher, heard in hearings:
        if heard:
            tasks.make_way(play, watcher, "hears something")


def _noticed(survey: Survey, watcher: Figure, subjects: list[Figure]) -> dict[Sense, list[Figure]]:
    """Whoever is seen is not heard as well."""
    noticed: dict[Sense, list[Figure]] = {"sight": [], "hearing": []}
    for subject, sense, _ in survey.beating(awareness.die_held, watcher, subjects):
        if not any(subject is seen for seen in noticed["sight"][-1:]):
            noticed[sense].append(subject)
    return noticed


def _workings(play: Play, survey: Survey, sense: Sense, change: _Change) -> list[PercentileRoll]:
    now = (event for event in reversed(play.events) if event.at == play.scene.clock)
    room = _WORKINGS_KEPT - sum(len(event.rolls) for event in now)
    rolls = []
    for watcher, subject in islice(product(change.watchers, change.subjects), max(0, room)):
        if roll := survey.roll(sense, watcher, subject):
            roll.automatic = True
            rolls.append(percentile.judge(roll, awareness.die_held(watcher, subject, sense)))
    return rolls


def _details(change: _Change, rolls: list[PercentileRoll]) -> str:
    (first, *others), text = change.subjects, ""
    if first.here.hex and not others:
        text = f"{' down' if first.down else ''} at {hexes.text(first.here.hex)}"
    if rolls and not (others or change.watchers[1:]):
        text += f" ({needs_text(rolls[0])}, holds {rolls[0].roll:02})"
    return text


def _is_first_sight(world: World, watcher: Figure, subject: Figure) -> bool:
    last = watcher.here.last_seen.get(subject.id)
    return last is None or last.at[0] + awareness.MINUTE <= world.scene.clock[0]


def _see(play: Play, survey: Survey, sightings: list[tuple[Figure, list[Figure]]]) -> None:
    """Leave in `sightings` only what is news: a body that lies as it did is none."""
    for watcher, seen in sightings:
        for body in [f for f in seen if f.down and f.id in watcher.here.seen_down]:
            contacts.catch_sight(play, watcher, body)
            seen.remove(body)
    for change in _grouped(sightings):
        rolls = _workings(play, survey, "sight", change)
        is_first = any(_is_first_sight(play, *pair) for pair in product(*change))
        calm = [w for w in change.watchers if awareness.awareness_of(play, w) != "alert"]
        for watcher in change.watchers:
            for subject in _nearest_first(watcher, change.subjects):
                contacts.catch_sight(play, watcher, subject)
        play.log(
            EventKind.SPOT,
            change.text("sees", "see")
            + _details(change, rolls)
            + (": now alert" if any(w.here.alert for w in calm) else ""),
            *change.watchers,
            *change.subjects,
            rolls=rolls,
            told=change.told(lambda viewer, seen: f"sees {_labels(viewer, seen)}"),
            secret=True,
            alert=is_first,
        )


def _hear(play: Play, survey: Survey, hearings: list[tuple[Figure, list[Figure]]]) -> None:
    """Leave in `hearings` only what is news."""
    unaware = {
        w.id for w, heard in hearings if heard and awareness.awareness_of(play, w) == "unaware"
    }
    for listener, heard in hearings:
        heard[:] = [each for each in heard if contacts.hear(play, listener, each, FOOTSTEPS)]

    def wording(listener: Figure, heard: list[Figure]) -> str:
        sounds = {contacts.sound_text(play, listener, each, FOOTSTEPS) for each in heard}
        return f"hears {listing(sorted(sounds))}"

    for change in _grouped(hearings):
        rolls = _workings(play, survey, "hearing", change)
        play.log(
            EventKind.HEAR,
            f"{change.text('hears', 'hear')} moving{_details(change, rolls)}"
            + (": now wary" if any(w.id in unaware for w in change.watchers) else ""),
            *change.watchers,
            *change.subjects,
            rolls=rolls,
            told=change.told(wording),
            secret=True,
            alert=True,
        )


def _chances(world: World) -> list[tuple[Figure, Figure, int]]:
    """Return each watcher and subject with a chance of sight, while nobody moves."""
    if not awareness.is_automatic(world) or not any(f.here.hex for f in world.figures):
        return []
    survey = Survey(world)
    pairs = ((watcher, subject) for watcher in world.figures for subject in survey.unseen(watcher))
    return [(*pair, chance) for pair in pairs if (chance := survey.chance("sight", *pair))]


def is_pending(world: World) -> bool:
    return bool(_chances(world))


def quiet_phases(play: Play, most: int) -> int:
    """Throw the dice of the phases to come, and return how many pass with nobody seen."""
    now = play.scene.clock[0]
    most = min([most, *(f.here.wary_until - now for f in play.figures if f.here.wary_until > now)])
    if not most or not (chances := _chances(play)):
        return most
    watchers = list({watcher.id: watcher for watcher, _, _ in chances}.values())
    for passed in range(most):
        awareness.throw_due(play, watchers, now + passed)
        if any(awareness.die_held(w, subject, "sight") < chance for w, subject, chance in chances):
            return passed
    return most
