"""What disabling wounds stop a figure from doing, from the end of the impulse until they heal."""

from actioncount.campaign.state import Figure
from actioncount.rules.roll import Disabled

_ROWS_OF_7A = {
    "leg": "disabled below waist",
    "arm": "disabled above waist",
    "body": "disabled above waist",
}


def disabled(figure: Figure) -> list[Disabled]:
    wounds = figure.wounds.taken if figure.wounds else ()
    return [wound.disables for wound in wounds if wound.disables and not wound.is_new]


def hands(figure: Figure) -> int:
    return max(0, 2 - disabled(figure).count("arm"))


def move_penalties(figure: Figure) -> list[str]:
    """Return the rows of 7A that each hex of a move pays for."""
    return sorted({_ROWS_OF_7A[part] for part in disabled(figure)})


def summary(figure: Figure) -> list[str]:
    arms = {0: ["no hands"], 1: ["one hand"]}.get(hands(figure), [])
    return ["lame", *arms] if "leg" in disabled(figure) else arms
