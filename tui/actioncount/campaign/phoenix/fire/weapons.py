"""The weapon that a figure carries, and changing it."""

from msgspec.structs import replace

from actioncount.campaign import tasks
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.phoenix import Aim, Arms, Reload
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import WEAPON
from actioncount.rules.phoenix.shots import Weapon
from actioncount.text import count, quoted


def armament(world: World, figure: Figure) -> tuple[Arms, Weapon]:
    if figure.arms is None:
        raise Refusal(f"{figure.name} has no weapon: `arm {quoted(figure.name)} m16a2`, say.")
    return figure.arms, Weapon(world.book[WEAPON][figure.arms.weapon])


def loaded(world: World, name: str, silenced: bool, rounds: int | None = None) -> Arms:
    """Return a weapon with that many rounds in it; by default, full."""
    weapon = Weapon(world.book[WEAPON][name])
    if rounds and rounds > weapon.capacity:
        raise Refusal(f"The {name} holds {count(weapon.capacity, 'round')}, not {rounds}.")
    if silenced and not weapon.takes_silencer:
        raise Refusal(
            f"Only pistols and sub-machineguns have a silenced sound: leave it off the {name}."
        )
    return Arms(name, weapon.capacity if rounds is None else rounds, silenced)


def arms_text(arms: Arms) -> str:
    return f"{arms.weapon}{', silenced' if arms.silenced else ''}, {count(arms.rounds, 'round')}"


def hand_over(play: Play, figure: Figure, arms: Arms) -> None:
    """Arm a figure. A different weapon ends any aim or reload begun with the old one."""
    if figure.role == "target":
        tasks.require_able(figure)
    if figure.arms and figure.arms.weapon != arms.weapon:
        begun = [t for t in figure.here.tasks if isinstance(t, Reload | Aim)]
        tasks.cancel(play, figure, begun, "another weapon")
        figure.here.bursts_in_row = 0
    figure.arms = replace(arms)


def finish_reload(play: Play, figure: Figure, task: Reload) -> None:
    if figure.arms:
        figure.arms.rounds = armament(play, figure)[1].capacity
