"""Adding, naming, dropping and removing figures, and what each of those breaks off."""

from collections.abc import Callable, Iterable, Mapping

from actioncount import limits
from actioncount.campaign import tasks
from actioncount.campaign.geography import range_ends
from actioncount.campaign.knowledge import label, to_onlookers, to_player
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import OPPOSITION_SIDE, PARTY_SIDE, Figure, Noise, Place, Role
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
        stem, number = split_number(fold(name))
        if number is not None:
            play.scene.numbered[stem] = max(number, play.scene.numbered.get(stem, 0))


def numbered_names(world: World, stem: str, how_many: int) -> list[str]:
    stem += "-" if stem[-1].isdigit() else ""
    numbers = [split_number(name) for name in names_in_use(world)]
    used = [number for other, number in numbers if other == fold(stem) and number]
    last = max([world.scene.numbered.get(fold(stem), 0), *used])
    return [f"{stem}{last + offset}" for offset in range(1, how_many + 1)]


def enlist(play: Play, names: list[str], role: Role) -> list[Figure]:
    if len(play.state.figures) + len(names) > limits.FIGURES_IN_SCENE:
        raise Refusal(f"A scene holds at most {limits.FIGURES_IN_SCENE:,} characters and targets.")
    claim_names(play, names)
    side = PARTY_SIDE if role == "pc" else OPPOSITION_SIDE
    figures = [Figure(play.new_id(), name, role, side) for name in names]
    play.state.figures |= {figure.id: figure for figure in figures}
    return figures


def break_attempt(play: Play, figure: Figure, why: str) -> None:
    attempt, figure.here.attempt = figure.here.attempt, None
    if attempt is None or attempt.done:
        return
    target = play.state.figures[attempt.target]
    lost = f" and the +{attempt.bonus}" if attempt.bonus else ""
    told = to_player(figure, f"{figure.name} loses track of {label(figure, target)}")
    play.log(
        "identify",
        f"{figure.name} loses track of {target.name}{lost} ({why})",
        figure,
        target,
        told=None if attempt.context.secret else told,
        secret=attempt.context.secret,
    )


def _stop_aiming_at(play: Play, reasons: Mapping[int, str]) -> None:
    for shooter in play.figures:
        for task in list(shooter.here.tasks):
            if task.shot and task.shot.target in reasons:
                tasks.cancel(play, shooter, [task], reasons[task.shot.target])


def take_down(play: Play, fallen: Iterable[tuple[Figure, str]]) -> None:
    """Drop each figure, with its line for the log. A crowd takes one pass over the scene."""
    party, dropped = play.party, {}
    for figure, text in fallen:
        told = to_onlookers(party, figure, lambda name: f"{name} goes down")
        play.log("wound", text, figure, told=None if figure.down else told, alert=True)
        if not figure.down:
            dropped[figure.id] = figure
            figure.down, figure.here.speed, figure.here.bursts_in_row = True, 0, 0
            break_attempt(play, figure, "down")
            tasks.cancel(play, figure, figure.here.tasks, "down")
    _stop_aiming_at(play, {figure.id: f"{figure.name} is down" for figure in dropped.values()})
    silence(play, lambda noise: noise.source in dropped)


def silence(play: Play, is_stopped: Callable[[Noise], bool]) -> None:
    for noise in filter(is_stopped, play.scene.noises):
        source = play.named(noise.source)
        play.log("hear", f"{source.name} stops making a noise: {noise.sound}", source, secret=True)
    play.scene.noises = [noise for noise in play.scene.noises if not is_stopped(noise)]


def raise_up(play: Play, figures: Iterable[Figure], how: str = "is up") -> None:
    party = play.party
    for figure in figures:
        figure.down = False
        if figure.wounds:
            figure.wounds.condition, figure.wounds.out_for = None, 0
        told = to_onlookers(party, figure, lambda name: f"{name} is up")
        play.log("wound", f"{figure.name} {how}", figure, told=told, alert=True)


def remove(play: Play, things: list[Figure | Place]) -> None:
    ids = {thing.id for thing in things}
    _stop_aiming_at(play, dict.fromkeys(ids, "the target is gone"))
    for figure in play.figures:
        if figure.here.attempt and figure.here.attempt.target in ids and figure.id not in ids:
            break_attempt(play, figure, "gone")
    for identifier in ids:
        play.state.figures.pop(identifier, None)
        play.scene.places.pop(identifier, None)
    forget_missing(play)


def forget_missing(world: World) -> None:
    """Drop every mention of a figure or place that is no longer in the scene."""
    scene, present = world.scene, world.state.figures.keys() | world.scene.places.keys()
    scene.ranges = {key: n for key, n in scene.ranges.items() if set(range_ends(key)) <= present}
    scene.noises = [noise for noise in scene.noises if noise.source in present]
    for figure in world.figures:
        here = figure.here
        here.place = here.place if here.place in present else None
        here.knows = {other: tier for other, tier in here.knows.items() if other in present}
        here.asked = [each for each in here.asked if each.target is None or each.target in present]
        if here.attempt and here.attempt.target not in present:
            here.attempt = None
        for task in here.tasks:
            if task.shot and task.shot.fired and task.shot.target not in present:
                # The action is spent all the same.
                task.label, task.shot = "fire", None
        here.tasks = [task for task in here.tasks if not task.shot or task.shot.target in present]
        for task in here.tasks:
            task.place = task.place if task.place in present else None
