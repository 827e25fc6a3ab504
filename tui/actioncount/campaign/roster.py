"""Adding, naming, dropping and removing figures, and what each of those breaks off."""

from collections.abc import Iterable

from actioncount import limits
from actioncount.campaign import departed, knowledge, references, tasks, trials
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import OPPOSITION_SIDE, PARTY_SIDE, Figure, Place, Role
from actioncount.campaign.system import system_of
from actioncount.errors import Refusal
from actioncount.text import fold, split_number


def check_name(name: str) -> str:
    name = " ".join(name.split())
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name has at most {limits.NAME_LENGTH} letters; that has {len(name):,}.")
    if any(mark in name for mark in '"“”'):
        raise Refusal(f"A name can't hold a double quote: try 'single' ones in {name}.")
    if not any(letter.isalpha() for letter in name):
        raise Refusal(f"A name needs a letter in it, and '{name}' has none.")
    return name


def names_in_use(world: World) -> dict[str, Figure | Place]:
    things: list[Figure | Place] = [*world.scene.places.values(), *world.figures]
    return {fold(thing.name): thing for thing in things}


def claim_names(play: Play, names: Iterable[str], renamed: Figure | Place | None = None) -> None:
    taken = names_in_use(play)
    for name in names:
        if (holder := taken.get(fold(check_name(name)))) and holder is not renamed:
            raise Refusal(f"{holder.name} is here already: `set` changes it, or pick a new name.")
        if any(fold(name) == fold(absent.name) for absent in play.players_away):
            raise Refusal(f"{name} was left in another scene: `bring` them, or pick a new name.")
        stem, number = split_number(fold(name))
        if number is not None:
            play.scene.numbered[stem] = max(number, play.scene.numbered.get(stem, 0))


def numbered_names(world: World, stem: str, how_many: int) -> list[str]:
    stem += "-" if stem[-1].isdigit() else ""
    numbers = [split_number(name) for name in names_in_use(world)]
    used = [number for other, number in numbers if other == fold(stem) and number]
    last = max([world.scene.numbered.get(fold(stem), 0), *used])
    return [f"{stem}{last + offset}" for offset in range(1, how_many + 1)]


def require_room(figures: int, scene: str = "A scene") -> None:
    if figures > limits.FIGURES_IN_SCENE:
        raise Refusal(
            f"{scene} holds at most {limits.FIGURES_IN_SCENE:,} characters and targets, "
            f"and that would make {figures:,}."
        )


def enlist(play: Play, names: list[str], role: Role) -> list[Figure]:
    require_room(len(play.state.figures) + len(names))
    claim_names(play, names)
    side = PARTY_SIDE if role == "pc" else OPPOSITION_SIDE
    figures = [Figure(play.new_id(), name, role, side) for name in names]
    play.state.figures |= {figure.id: figure for figure in figures}
    return figures


def _to_onlookers(play: Play, party: list[Figure], subject: Figure, deed: str) -> dict[int, str]:
    """Tell each player who is looking at the subject, by the name that she knows it by."""
    if subject.is_pc or subject.revealed:
        return {PARTY: f"{subject.name} {deed}"}
    looking = [pc for pc in party if pc.able and system_of(play).is_looking_at(pc, subject)]
    for viewer in looking:
        knowledge.note_condition(viewer, subject)
    return {viewer.id: f"{knowledge.label(viewer, subject)} {deed}" for viewer in looking}


def take_down(play: Play, fallen: Iterable[tuple[Figure, str]]) -> None:
    """Drop each figure, with its line for the log."""
    party, mechanics, dropped = play.party, mechanics_of(play), []
    for figure, text in fallen:
        was_up, figure.down = not figure.down, True
        told = _to_onlookers(play, party, figure, "goes down") if was_up else None
        play.log(EventKind.WOUND, text, figure, told=told, alert=True)
        if was_up:
            dropped.append(figure)
            mechanics.look_away(play, figure, "down")
            tasks.cancel(play, figure, figure.here.tasks, "down")
    if dropped:
        trials.break_off(play, {figure.id for figure in dropped}, "someone is down")
        mechanics.after_falls(play, dropped)


def raise_up(play: Play, figures: Iterable[Figure], how: str = "is up") -> None:
    party = play.party
    for figure in figures:
        figure.down = False
        mechanics_of(play).after_rising(figure)
        told = _to_onlookers(play, party, figure, "is up")
        play.log(EventKind.WOUND, f"{figure.name} {how}", figure, told=told, alert=True)


def remove(play: Play, things: list[Figure | Place]) -> None:
    ids = {thing.id for thing in things}
    mechanics_of(play).before_leaving(play, ids)
    trials.break_off(play, ids, "someone is gone")
    party = play.party
    for identifier in ids:
        if figure := play.state.figures.pop(identifier, None):
            departed.remember(party, figure)
        play.scene.places.pop(identifier, None)
    references.forget_missing(play)
