"""Who hears a noise: once, or again and again until they do."""

from collections.abc import Callable
from typing import NamedTuple

from actioncount.campaign import tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.phoenix.ruleset import PERCEPTION
from actioncount.campaign.phoenix.senses import awareness, contacts, situation, stealth
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.moves import Move, Walk
from actioncount.campaign.records.senses import Noise, Period
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.rules.phoenix import percentile, sound
from actioncount.rules.phoenix.catalog import BACKGROUND, SOUND
from actioncount.rules.phoenix.postures import is_prone
from actioncount.rules.roll import Part, PercentileRoll, RollKind
from actioncount.rules.working import needs_text, odds_text, percent
from actioncount.text import roll_call


class Ears(NamedTuple):
    """One roll, and everyone who hears if it succeeds."""

    roll: PercentileRoll
    listeners: list[Figure]


def is_listening(world: World, noise: Noise, figure: Figure) -> bool:
    if not figure.able or figure.id in noise.heard or figure.id == noise.source:
        return False
    if noise.listeners is not None:
        return figure.id in noise.listeners
    source = world.named(noise.source)
    return not isinstance(source, Figure) or figure.side != source.side


def listeners_of(world: World, noise: Noise) -> list[Figure]:
    order = world.state.figures if noise.listeners is None else noise.listeners
    figures = (world.state.figures.get(identifier) for identifier in order)
    return [figure for figure in figures if figure and is_listening(world, noise, figure)]


def listener_parts(world: World, listener: Figure) -> list[Part]:
    """Return the listener's skill, then the other terms that are the same for every sound."""
    talk = (name for place in ground.places_around(world, listener) for name in place.backgrounds)
    around = (world.book[BACKGROUND][name].part() for name in (*talk, world.scene.ambient) if name)
    loudest = sorted(around, key=lambda part: part.value)[:1]
    return [
        situation.sense_part(world, listener, PERCEPTION),
        *(part for part in loudest if part.value),
        *situation.effects_on(listener, PERCEPTION),
    ]


def prepare(world: World, noise: Noise, listener: Figure) -> PercentileRoll | None:
    """Return None if the distance is not known."""
    return _prepare(world, noise, world.named(noise.source), listener)


def _prepare(
    world: World, noise: Noise, source: Figure | Place, listener: Figure
) -> PercentileRoll | None:
    book, line = world.book, between(world, listener, source, noise.context)
    if (hexes := line.hexes) is None:
        return None
    skill, (ability, *hindrances) = PERCEPTION, listener_parts(world, listener)
    parts = [
        ability,
        book[SOUND][noise.sound].part(),
        line.ranged(sound.range_part(book, hexes)),
        *(term.part() for term in line.barriers),
        *line.modifiers(situation.HEARING),
        *hindrances,
        *stealth.parts(world, source),
        *noise.context.parts,
    ]
    return percentile.prepare(
        book, PercentileRoll, RollKind.HEAR, listener, parts, skill=skill, target=source.name
    )


def _gather(world: World, noise: Noise, source: Figure | Place) -> tuple[list[Ears], list[Figure]]:
    """Return the rolls to make, and the listeners at an unknown distance."""
    groups: dict[int, Ears] = {}
    unplaced = []
    for listener in listeners_of(world, noise):
        if (roll := _prepare(world, noise, source, listener)) is None:
            unplaced.append(listener)
            continue
        key = ((noise.together and world.place_of(listener)) or listener).id
        best, company = groups.get(key) or Ears(roll, [])
        company.append(listener)
        groups[key] = Ears(max(best, roll, key=lambda each: each.total or 0), company)
    return list(groups.values()), unplaced


def _names(figures: list[Figure]) -> str:
    return roll_call(list(dict.fromkeys(figure.name for figure in figures)))


def _forecast(ears: list[Ears], unplaced: list[Figure]) -> list[str]:
    alike: dict[str, list[Figure]] = {}
    for roll, listeners in sorted(ears, key=lambda each: -each.roll.chance):
        alike.setdefault(odds_text(roll), []).extend(listeners)
    chance = sound.chance_that_any_succeeds(each.roll for each in ears)
    guessed = "~" if any(part.estimate for each in ears for part in each.roll.parts) else ""
    missing = f"; no range for {_names(unplaced)}" if unplaced else ""
    lines = [f"{_names(listeners)}: {odds}" for odds, listeners in alike.items()]
    return [f"Chance that anyone hears: {guessed}{percent(chance)}{missing}", *lines]


def _audience(play: Play, noise: Noise) -> tuple[list[Ears], list[Figure]]:
    """As `_gather`, for a noise that the referee declares: it must have someone to roll for."""
    source = play.named(noise.source)
    if noise.every and (same := _ongoing_twin(play, noise)):
        # Declaring it again changes its terms, not who has heard it.
        noise.heard, noise.tries = list(same.heard), dict(same.tries)
    ears, unplaced = _gather(play, noise, source)
    if unplaced and not ears:
        raise between(play, source, unplaced[0], noise.context).ask_for_range()
    if not ears and not noise.every:
        raise Refusal(f"No one on another side can hear {source.name}: name listeners with `for`.")
    return ears, unplaced


def _ongoing_twin(world: World, noise: Noise) -> Noise | None:
    twins = (n for n in world.scene.noises if (n.source, n.sound) == (noise.source, noise.sound))
    return next(twins, None)


def _is_on_the_move(world: World, source: int) -> bool:
    figure = world.state.figures.get(source)
    return figure is not None and any(isinstance(task, Move | Walk) for task in figure.here.tasks)


def make(play: Play, noises: list[Noise]) -> None:
    audiences = [_audience(play, noise) for noise in noises]
    all_ears = [each for ears, _ in audiences for each in ears]
    rolls = [each.roll for each in all_ears]
    not_rolled = list({f.id: f for _, unplaced in audiences for f in unplaced}.values())
    play.dice.expect_at_most(len(rolls))
    play.fields["anyone_hears"] = round(sound.chance_that_any_succeeds(rolls), 4)
    play.foresee(rolls, lambda: _forecast(all_ears, not_rolled))
    for noise, (ears, unplaced) in zip(noises, audiences, strict=True):
        if noise.every:
            noise.ends_with_move = "footsteps" in noise.sound and _is_on_the_move(
                play, noise.source
            )
            twin = _ongoing_twin(play, noise)
            others = (other for other in play.scene.noises if other is not twin)
            play.scene.noises = [*others, noise]
        called = f"{noise.sound} (every {noise.every})" if noise.every else ""
        _roll(play, noise, play.named(noise.source), ears, unplaced, called)


def sound_by_itself(play: Play, noise: Noise, called: str = "") -> None:
    """Roll for whoever there is to hear a shot, a door or a fall."""
    _sound(play, noise, play.named(noise.source), called)


def _sound(play: Play, noise: Noise, source: Figure | Place, called: str = "") -> None:
    ears, unplaced = _gather(play, noise, source)
    if ears or unplaced:
        _roll(play, noise, source, ears, unplaced, called, is_sensed(play, source))


def sound_to_all(play: Play, source: Figure | Place, name: str) -> None:
    """As `sound_by_itself`, for a noise that would alarm the source's own side too.

    The source need not be in the scene: it may stand for a bare hex.
    """
    everyone = [figure.id for figure in play.figures]
    _sound(play, Noise(source.id, name, Context(), listeners=everyone), source)


def is_sensed(world: World, source: Figure | Place) -> bool:
    """Say whether its noises are left to the senses, which log only what changes."""
    return awareness.is_automatic(world) and ground.hex_of(source) is not None


def sound_fall(play: Play, fallen: Figure) -> None:
    """Anyone on the map may hear it, friends too."""
    is_felled = fallen.role != "target" and not is_prone(play.book, fallen.here.posture)
    if is_felled and is_sensed(play, fallen):
        others = [f.id for f in play.figures if f.here.hex and fallen.id not in f.here.sees]
        sound_by_itself(play, Noise(fallen.id, "body falling", Context(), listeners=others))


def silence(play: Play, is_stopped: Callable[[Noise], bool]) -> None:
    for noise in filter(is_stopped, play.scene.noises):
        source = play.named(noise.source)
        text = f"{source.name} stops making a noise: {noise.sound}"
        play.log(EventKind.HEAR, text, source, secret=True)
    play.scene.noises = [noise for noise in play.scene.noises if not is_stopped(noise)]


def end_footsteps(play: Play, mover: Figure) -> None:
    silence(play, lambda noise: noise.source == mover.id and noise.ends_with_move)


def repeat(play: Play, opened: list[Period]) -> None:
    for noise in play.scene.noises:
        if noise.every in opened:
            source = play.named(noise.source)
            ears, unplaced = _gather(play, noise, source)
            if ears:
                _roll(play, noise, source, ears, [], only_news=is_sensed(play, source))
            _note_lapsed(play, noise, unplaced)


def _note_lapsed(play: Play, noise: Noise, unplaced: list[Figure]) -> None:
    """Say, once, who was being rolled for until a range went stale."""
    if lapsed := [listener for listener in unplaced if noise.tries.pop(listener.id, 0)]:
        source = play.named(noise.source)
        advice = between(play, source, lapsed[0], noise.context).ask_for_range()
        text = f"{_names(lapsed)} not rolled for {source.name}'s {noise.sound}. {advice}"
        play.log(EventKind.HEAR, text, source, *lapsed, secret=True, alert=True)


def _roll(
    play: Play,
    noise: Noise,
    source: Figure | Place,
    ears: list[Ears],
    unplaced: list[Figure],
    called: str = "",
    only_news: bool = False,
) -> None:
    """`called` is the log's name for the sound. With `only_news`, only news of it is logged."""
    rolls = [each.roll for each in ears]
    heard: list[Figure] = []
    missed: list[Figure] = []
    for roll, listeners in ears:
        roll.automatic = only_news
        if percentile.throw(roll, play.dice, source.id).success:
            heard += listeners
        else:
            missed += listeners
    noise.heard += [listener.id for listener in heard]
    noise.tries |= {each.id: noise.tries.get(each.id, 0) + 1 for each in heard + missed}
    news = {each.id for each in heard if contacts.hear(play, each, source, noise.sound)}
    if only_news:
        heard = [each for each in heard if each.id in news]
    if only_news and not heard:
        play.count_rolls(rolls)
        play.unlogged += rolls
        return
    clauses = [_heard_text(noise, source, called or noise.sound, heard, rolls)]
    if missed and heard and not only_news:
        clauses.append(f"{_names(missed)} did not")
    if unplaced:
        clauses.append(f"no range for {_names(unplaced)}, so not rolled")
    clauses += _fallbacks([each for each in heard + missed if noise.tries[each.id] == 1])
    play.log(
        EventKind.HEAR,
        "; ".join(clauses),
        source,
        *heard,
        *missed,
        rolls=rolls,
        told={
            each.id: f"{each.name} hears {contacts.sound_text(play, each, source, noise.sound)}"
            for each in heard
            if each.is_pc
        },
        secret=True,
        alert=bool(heard),
    )
    is_in_scene = isinstance(source, Figure) or source.id in play.scene.places
    for listener in heard:
        if is_in_scene and not (noise.every or called or only_news):
            listener.here.heard[noise.source] = noise.sound
        tasks.make_way(play, listener, "hears something")


def _heard_text(
    noise: Noise,
    source: Figure | Place,
    what: str,
    heard: list[Figure],
    rolls: list[PercentileRoll],
) -> str:
    who = _names(heard) or ("Nobody else" if noise.heard else "Nobody")
    what = f"{source.name}'s {what}" if isinstance(source, Figure) else f"{what} at {source.name}"
    odds = f" ({needs_text(rolls[0])}, rolled {rolls[0].roll:02})" if len(rolls) == 1 else ""
    return f"{who} heard {what}{odds}"


def _fallbacks(listeners: list[Figure]) -> list[str]:
    unskilled = [each for each in listeners if PERCEPTION not in each.skills]
    groups = [
        f"{_names(group)} on {fallback}"
        for fallback, has_int in (("half Intelligence", True), ("level 0", False))
        if (group := [each for each in unskilled if ("int" in each.stats) == has_int])
    ]
    return [f"no Perception: {', '.join(groups)}"] if groups else []
