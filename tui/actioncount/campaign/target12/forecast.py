"""A Target-12 roll's chances in words and bars."""

from collections.abc import Mapping

from actioncount.campaign.play import Play, World
from actioncount.campaign.records.target12 import Check
from actioncount.campaign.state import Figure
from actioncount.campaign.target12 import skills
from actioncount.rules.roll import RollKind, TwoDiceRoll
from actioncount.rules.target12 import helping
from actioncount.rules.target12.catalog import DIFFICULTY, HELP
from actioncount.rules.target12.task import OUTCOMES, SUCCESSES
from actioncount.rules.working import odds_text, percent
from actioncount.text import title

_BAR_CELLS = 20
_SHADES = dict(zip(OUTCOMES, "█▓░·", strict=True))


def _bar(chances: Mapping[str, float]) -> str:
    """Return the outcomes as a bar, with a key that needs no colour."""
    cells, so_far = "", 0.0
    for outcome, chance in chances.items():
        so_far += chance
        cells += _SHADES[outcome] * (round(so_far * _BAR_CELLS / 100) - len(cells))
    key = (
        f"{_SHADES[name]} {name} {round(chance, 1):g}" for name, chance in chances.items() if chance
    )
    return f"{cells}  {' '.join(key)}"


def _helped_chances(
    world: World, figure: Figure, helper: str, main: TwoDiceRoll
) -> dict[str, dict[str, float]]:
    """Return the main task's overall chances for each difficulty that the helper might try."""
    return {
        row.name: helping.overall_chances(
            skills.task_of(world, skills.prepare(world, RollKind.HELP, figure, helper, row.name)),
            row.whole("bonus"),
            skills.task_of(world, main),
        )
        for row in world.book[HELP]
        if row.name in world.book[DIFFICULTY]
    }


def _success_in(chances: Mapping[str, float]) -> float:
    return round(sum(chances[outcome] for outcome in SUCCESSES), 2)


def _check_lines(
    check: Check, main: TwoDiceRoll, helped: Mapping[str, Mapping[str, float]]
) -> list[str]:
    if not check.helper or not check.helper_difficulty:
        return [odds_text(main), _bar(main.chances)]
    best = max(helped, key=lambda name: _success_in(helped[name]))
    options = (
        f"{'▸' if name == check.helper_difficulty else ''}{name} {_success_in(chances):g}%"
        f"{' (best)' if name == best else ''}".replace(" ", "\xa0")
        for name, chances in helped.items()
    )
    overall = helped[check.helper_difficulty]
    return [
        f"{odds_text(main)} alone, {percent(_success_in(overall))} with help",
        _bar(overall),
        f"{title(check.helper)} at  {'  '.join(options)}",
    ]


def chance(world: World, figure: Figure, check: Check, main: TwoDiceRoll) -> float:
    """Return the chance of success, allowing for any helper."""
    if not check.helper or not check.helper_difficulty:
        return main.chance
    helped = _helped_chances(world, figure, check.helper, main)
    return _success_in(helped[check.helper_difficulty])


def odds_lines(
    play: Play, figures: list[Figure], check: Check, mains: list[TwoDiceRoll]
) -> list[str]:
    lines = []
    for figure, main in zip(figures, mains, strict=True):
        helped = _helped_chances(play, figure, check.helper, main) if check.helper else {}
        if helped:
            play.fields["helper_chances"] = {n: _success_in(c) for n, c in helped.items()}
        own = _check_lines(check, main, helped)
        lines += own if len(figures) == 1 else [f"{figure.name}: {own[0]}"]
    return lines


def odds_table(world: World, figure: Figure, chosen: list[str]) -> list[list[str]]:
    """Return a row for each difficulty and a column for each skill."""
    return [["difficulty", "needs", *(title(skill) for skill in chosen)]] + [
        [
            row.name,
            row.cells["target"],
            *(
                f"{skills.prepare(world, RollKind.CHECK, figure, s, row.name).chance}%"
                for s in chosen
            ),
        ]
        for row in world.book[DIFFICULTY]
    ]
