"""How repeated trials stand, in the words of the roster, the sheets and a preview."""

from collections.abc import Iterator, Sequence
from typing import Any

from actioncount.campaign.play import World
from actioncount.campaign.records.trials import Trial
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Attention, system_of
from actioncount.campaign.trials import known_to_player, repeated, subject
from actioncount.errors import Refusal
from actioncount.rules.working import needs_text, percent
from actioncount.text import count, title


def _tries_text(tries: int) -> str:
    return count(tries, "try", "tries")


def _odds(world: World, trial: Trial) -> tuple[str, float | None]:
    """Return the odds in words, and the chance, which is None if something is not known."""
    rule = system_of(world).trial_rule
    try:
        prepared = rule.prepare(world, trial.sides)
    except Refusal:
        return "can't try now", None
    chance = rule.chance(world, trial.sides, prepared)
    if trial.sides[1:]:
        return f"succeeds and wins {percent(chance)}", chance
    return f"{needs_text(prepared[0][-1])} ({percent(chance)})", chance


def goal_lines(world: World, contests: Sequence[Trial]) -> list[str]:
    """For a preview: what ends each repeated contest, which is more than winning it."""
    return [
        f"Each {trial.every}, until it happens: {world.named(trial.sides[0].who).name} "
        + _odds(world, trial)[0]
        for trial in contests
        if trial.every
    ]


def roster_details(pace: str, tries: int, odds: str, chance: float | None) -> list[str]:
    """Return how a repeated check stands, from the longest wording to the shortest."""
    made, brief = _tries_text(tries), "?" if chance is None else percent(chance)
    return [f" {pace} · {made} · {odds}", f" · {made} · {brief}", f" {tries}× {brief}"]


def attention(world: World, figure: Figure) -> Iterator[Attention]:
    for trial in repeated(figure):
        details = roster_details(f"every {trial.every}", trial.tries, *_odds(world, trial))
        yield Attention(f"↻ {subject(world, trial)}", details, trial.secret)


def sheet_lines(world: World, figure: Figure) -> list[str]:
    return [
        f"{subject(world, trial)} every {trial.every}{' in secret' if trial.secret else ''}, "
        f"{_tries_text(trial.tries)}, {_odds(world, trial)[0]}"
        for trial in repeated(figure)
    ]


def players_lines(figure: Figure) -> list[str]:
    return [
        f"{title(trial.skill)} every {trial.every}, {_tries_text(trial.tries)}"
        for trial in known_to_player(figure)
    ]


def facts(world: World, figure: Figure) -> list[dict[str, Any]]:
    return [
        {
            "skill": trial.skill,
            "against": trial.other and world.named(trial.other).name,
            "every": trial.every,
            "secret": trial.secret,
            "tries": trial.tries,
            "chance": _odds(world, trial)[1],
        }
        for trial in repeated(figure)
    ]
