"""The weapons that a figure has, each with its own rounds, and which is in its hands."""

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign import tasks
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim, Attack, Throw
from actioncount.campaign.records.base import Task
from actioncount.campaign.records.kit import Arms, Chamber, Draw, Reload
from actioncount.campaign.state import Figure
from actioncount.errors import Lacking, Refusal
from actioncount.rules.phoenix import weapons as rules
from actioncount.rules.phoenix.armoury import KNIFE
from actioncount.rules.phoenix.catalog import ACTION
from actioncount.rules.phoenix.shots import SHORTEST_BURST, TRIPLE_ROUNDS
from actioncount.rules.phoenix.weapons import HELD, Weapon
from actioncount.rules.tables import Row
from actioncount.text import count, listing, quoted

MOST_MAGAZINES = 999


def model(world: World, name: str) -> Weapon:
    if (weapon := rules.find(world.book, name)) is None:
        raise Refusal(f"There is no weapon called {name}: `table weapon` lists them.")
    return weapon


def all_arms(figure: Figure) -> list[Arms]:
    return [figure.arms, *figure.stowed] if figure.arms else list(figure.stowed)


def armament(world: World, figure: Figure) -> tuple[Arms, Weapon]:
    """Return what is in its hands, which must be something that fires."""
    if figure.arms and (weapon := model(world, figure.arms.weapon)).table is not KNIFE:
        return figure.arms, weapon
    name = quoted(figure.name)
    if guns := [a.weapon for a in figure.stowed if model(world, a.weapon).table is not KNIFE]:
        raise Refusal(f"{figure.name} has no gun in hand: `draw {name} {guns[0]}` first.")
    note = f"It takes the place of the {figure.arms.weapon}." if figure.arms else ""
    what = f"{figure.name} has no {'gun' if figure.arms else 'weapon'}"
    choices = [row.name for table in HELD if table is not KNIFE for row in world.book[table]]
    raise Lacking(
        what, f"`arm {name} m16a2`, say.", f"arm {name}", {"Weapon": ""}, choices=choices, note=note
    )


def load_named(weapon: Weapon, typed: str) -> str:
    """Return a kind of ammunition as `Arms` stores it, which for the standard kind is empty."""
    loads = {load.lower(): load for load in weapon.loads}
    if typed.lower() not in loads:
        choices = f"takes {listing(weapon.loads, 'or')}" if loads else "takes no ammunition"
        raise Refusal(f"The {weapon.name} {choices}, not {typed}.")
    return "" if loads[typed.lower()] == weapon.loads[0] else loads[typed.lower()]


def loaded(world: World, name: str, silenced: bool = False, rounds: int | None = None) -> Arms:
    """Return a weapon with that many rounds in it; by default, full."""
    weapon = model(world, name)
    if rounds and rounds > weapon.capacity:
        raise Refusal(f"The {name} holds {count(weapon.capacity, 'round')}, not {rounds}.")
    if silenced and not weapon.takes_silencer:
        raise Refusal(
            f"Only pistols and sub-machineguns have a silenced sound: leave it off the {name}."
        )
    return Arms(name, weapon.capacity if rounds is None else rounds, silenced)


def arms_name(arms: Arms) -> str:
    return ", ".join(filter(None, [arms.weapon, arms.load, "silenced" if arms.silenced else ""]))


def arms_text(world: World, arms: Arms) -> str:
    if model(world, arms.weapon).table is KNIFE:
        return arms.weapon
    spare = "" if arms.magazines is None else f", {count(arms.magazines, 'magazine')}"
    return f"{arms_name(arms)}, {count(arms.rounds, 'round')}{spare}"


def _with_own_magazines(figure: Figure, arms: Arms) -> Arms:
    """Return a copy that keeps the magazines already carried for it, unless it has a new count."""
    own = (each.magazines for each in all_arms(figure) if each.weapon == arms.weapon)
    return replace(arms, magazines=next(own, None) if arms.magazines is None else arms.magazines)


def _take_in_hand(figure: Figure, arms: Arms) -> None:
    others = [each for each in all_arms(figure) if each.weapon != arms.weapon]
    figure.arms, figure.stowed = arms, others
    figure.here.bursts_in_row, figure.here.braced = 0, False


def hand_over(play: Play, figure: Figure, arms: Arms, is_plain: bool = False) -> Arms:
    """Put a weapon in a figure's hands at once, in place of the one there, and return it.

    If the figure carries it, the two change places. `is_plain` means that only its name was
    typed, so a carried one keeps its own rounds and ammunition.
    """
    if figure.role == "target":
        tasks.require_able(figure)
    if figure.arms and figure.arms.weapon != arms.weapon:
        _stop_using(play, figure, "another weapon")
    carried = next((each for each in figure.stowed if each.weapon == arms.weapon), None)
    arms = carried if carried and is_plain else _with_own_magazines(figure, arms)
    if carried:
        _take_in_hand(figure, arms)
    figure.arms = arms
    return arms


def _is_by_hand(task: Task) -> bool:
    return isinstance(task, Throw) and not task.launched


def stow(figure: Figure, arms: Arms, may_hold: bool) -> Arms:
    """Add a weapon to a figure's kit. With `may_hold`, empty hands take it."""
    arms = _with_own_magazines(figure, arms)
    goes_in_hand = figure.arms.weapon == arms.weapon if figure.arms else may_hold
    if goes_in_hand:
        figure.stowed = [each for each in figure.stowed if each.weapon != arms.weapon]
        figure.arms = arms
    elif len(figure.stowed) >= limits.ITEMS_CARRIED:
        raise Refusal(f"{figure.name} carries {limits.ITEMS_CARRIED} weapons: `take` some first.")
    else:
        figure.stowed = [*(a for a in figure.stowed if a.weapon != arms.weapon), arms]
    return arms


def rounds_used(weapon: Weapon, aim: Aim, rounds: int) -> int:
    """Return 0 if what is left is too little to fire."""
    if aim.triple:
        return TRIPLE_ROUNDS if rounds >= TRIPLE_ROUNDS else 0
    if not aim.burst:
        return min(rounds, 1)
    return min(rounds, weapon.burst_rounds) if rounds >= SHORTEST_BURST else 0


def bursts_after(task: Task | None, bursts_in_row: int) -> int:
    """Any other task, or an action spent on none, ends a run of bursts."""
    return bursts_in_row + 1 if isinstance(task, Aim) and task.burst else 0


def spend_rounds(world: World, figure: Figure, attack: Aim | Throw) -> None:
    if arms := figure.arms:
        weapon = model(world, arms.weapon)
        used = rounds_used(weapon, attack, arms.rounds) if isinstance(attack, Aim) else 1
        left = max(0, arms.rounds - used)
        figure.arms = replace(arms, rounds=left, is_spent=bool(weapon.chambering and left))


def finish(world: World, figure: Figure, task: Reload | Chamber | Draw) -> None:
    """It changes no record in place, so a forecast may call it on a shallow copy."""
    arms = figure.arms
    if isinstance(task, Draw):
        for wanted in [each for each in figure.stowed if each.weapon == task.weapon]:
            _take_in_hand(figure, wanted)
    elif arms and isinstance(task, Chamber):
        figure.arms = replace(arms, is_spent=False)
    elif arms and isinstance(task, Reload) and arms.magazines != 0:
        weapon = model(world, arms.weapon)
        load = task.load if task.load in ("", *weapon.loads) else arms.load
        spare = arms.magazines and arms.magazines - 1
        figure.arms = Arms(arms.weapon, weapon.capacity, arms.silenced, load or "", spare)


def reloading(world: World, figure: Figure, load: str | None) -> Reload:
    arms, weapon = armament(world, figure)
    if arms.magazines == 0:
        raise Refusal(f"{figure.name} has no magazine left for the {arms.weapon}.")
    label = f"reload with {load_named(weapon, load) or weapon.loads[0]}" if load else "reload"
    return Reload(label, weapon.row.whole("reload"), load=load and load_named(weapon, load))


def drawing(world: World, figure: Figure, name: str) -> Draw:
    """It pays to put away whatever is in hand, and then to take the other."""
    if figure.arms and figure.arms.weapon == name:
        raise Refusal(f"{figure.name} has the {name} in hand already.")
    if all(each.weapon != name for each in figure.stowed):
        raise Refusal(
            f"{figure.name} carries no {name}: `give {quoted(figure.name)} {name}` first."
        )
    actions = [model(world, name).handling.taking]
    if figure.arms:
        actions.append(model(world, figure.arms.weapon).handling.putting_away)
    cost = sum(world.book[ACTION][action].whole("actions") for action in actions)
    return Draw(f"draw {name}", cost, weapon=name)


def discard(play: Play, figure: Figure, name: str) -> None:
    figure.stowed = [arms for arms in figure.stowed if arms.weapon != name]
    draws = [task for task in figure.here.tasks if isinstance(task, Draw) and task.weapon == name]
    tasks.cancel(play, figure, draws, "it is gone")
    if figure.arms and figure.arms.weapon == name:
        _stop_using(play, figure, "no weapon")
        figure.arms = None


def _stop_using(play: Play, figure: Figure, why: str) -> None:
    begun = (t for t in figure.here.tasks if isinstance(t, Reload | Chamber | Draw | Attack))
    tasks.cancel(play, figure, [task for task in begun if not _is_by_hand(task)], why)
    figure.here.bursts_in_row = 0


def add_magazines(world: World, figure: Figure, name: str | None, more: int) -> Arms:
    """With no weapon named they are for the first gun. Return that weapon."""
    guns = (arms for arms in all_arms(figure) if model(world, arms.weapon).table is not KNIFE)
    if not (arms := next((arms for arms in guns if name in (None, arms.weapon)), None)):
        raise Refusal(f"{figure.name} has no {name or 'gun'} for those magazines.")
    if not 0 <= (spare := (arms.magazines or 0) + more) <= MOST_MAGAZINES:
        held = count(arms.magazines or 0, "counted magazine")
        raise Refusal(f"{figure.name} has {held}, and can have from 0 to {MOST_MAGAZINES}.")
    arms.magazines = spare
    return arms


def knives_of(world: World, figure: Figure) -> list[Row]:
    models = (model(world, arms.weapon) for arms in all_arms(figure))
    return [each.row for each in models if each.table is KNIFE]
