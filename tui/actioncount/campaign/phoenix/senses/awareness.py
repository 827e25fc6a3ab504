"""How watchful each figure is, and the dice that it keeps for noticing others.

A fresh roll in every count would make discovery certain within seconds. So a watcher holds one die
for each figure and sense, and notices in the count in which the number needed reaches it.
"""

from collections.abc import Iterable
from typing import Literal

from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.clock.durations import IMPULSES_IN
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.senses import Kept
from actioncount.campaign.state import OPPOSITION_SIDE, PARTY_SIDE, Figure
from actioncount.rules.dice import derived_percentile
from actioncount.text import roll_call

Awareness = Literal["unaware", "wary", "alert"]
Sense = Literal["sight", "hearing"]
MINUTE = IMPULSES_IN["minute"] // IMPULSES_IN["phase"]
"""In phases."""


def is_automatic(world: World) -> bool:
    return world.switch("senses") == "auto"


def is_with_party(world: World, figure: Figure) -> bool:
    if figure.is_pc or figure.side == PARTY_SIDE:
        return True
    return figure.side != OPPOSITION_SIDE and any(pc.side == figure.side for pc in world.party)


def are_opposed(world: World, first: Figure, second: Figure) -> bool:
    return is_with_party(world, first) != is_with_party(world, second)


def awareness_of(world: World, figure: Figure) -> Awareness:
    if figure.here.alert or is_with_party(world, figure):
        return "alert"
    return "wary" if world.scene.clock[0] < figure.here.wary_until else "unaware"


def alarm(world: World, figure: Figure) -> None:
    if figure.able and not is_with_party(world, figure):
        figure.here.alert, figure.here.wary_until = True, 0


def unsettle(world: World, figure: Figure) -> None:
    if awareness_of(world, figure) != "alert":
        figure.here.wary_until = world.scene.clock[0] + MINUTE


def calm(play: Play) -> None:
    """End the wariness of those who have heard nothing for a minute."""
    calmed = [f for f in play.figures if 0 < f.here.wary_until <= play.scene.clock[0]]
    for figure in calmed:
        figure.here.wary_until = 0
    if watchers := [f for f in calmed if f.able and f.here.hex and is_automatic(play)]:
        text = f"{roll_call([f.name for f in watchers])}: unaware again, after a quiet minute"
        play.log(EventKind.HEAR, text, *watchers, secret=True)


def phases_kept(world: World, watcher: Figure) -> int:
    return MINUTE if awareness_of(world, watcher) == "unaware" else 1


def throw_due(play: Play, watchers: Iterable[Figure], phase: int) -> None:
    """One seed serves all who throw together, so a crowd adds one number to the entry."""
    seed = None
    for watcher in watchers:
        here, kept = watcher.here, phases_kept(play, watcher)
        if here.spot_dice:
            here.spot_dice = {k: d for k, d in here.spot_dice.items() if phase < d.phase + kept}
        if here.dice is None or phase >= here.dice.phase + kept:
            seed = play.dice.seed(f"senses {phase}") if seed is None else seed
            # After a jump in time the throws keep their rhythm, as if it had been stepped through.
            late = (phase - here.dice.phase) % kept if here.dice else 0
            here.dice = Kept(seed, phase - late)


def keep_spot_die(world: World, spotter: Figure, subject: Figure, die: int) -> None:
    if spotter.here.hex and subject.here.hex:
        spotter.here.spot_dice[subject.id] = Kept(die, world.scene.clock[0])


def kept_for(watcher: Figure, subject: Figure, sense: Sense) -> tuple[bool, int]:
    """Return something that changes whenever the watcher throws that die again."""
    here = watcher.here
    if sense == "sight" and (typed := here.spot_dice.get(subject.id)):
        return True, typed.phase
    return False, here.dice.phase if here.dice else 0


def die_held(watcher: Figure, subject: Figure, sense: Sense) -> int:
    """The watcher must have thrown."""
    here = watcher.here
    if sense == "sight" and (typed := here.spot_dice.get(subject.id)):
        return typed.value
    return derived_percentile(here.dice.value if here.dice else 0, watcher.id, subject.id, sense)
