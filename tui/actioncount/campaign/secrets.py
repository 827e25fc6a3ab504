"""Results kept from a player until the referee reveals them."""

from actioncount.campaign import knowledge
from actioncount.campaign.entry import EventKind
from actioncount.campaign.play import Play
from actioncount.campaign.records.base import Withheld
from actioncount.campaign.state import Figure

_RESULTS_KEPT = 10


def add_awards(totals: dict[str, int], awards: dict[str, int]) -> None:
    for skill, points in awards.items():
        totals[skill] = totals.get(skill, 0) + points


def withhold(play: Play, figure: Figure, result: Withheld) -> None:
    """Hold the award back too: a rising total would give a success away."""
    result.entry = play.number
    figure.withheld.append(result)
    alike = [r for r in figure.withheld if (r.skill, r.secret) == (result.skill, result.secret)]
    if len(alike) > _RESULTS_KEPT:
        # The oldest is forgotten, but not what it earned.
        figure.withheld.remove(alike[0])
        add_awards(alike[1].awards, alike[0].awards)


def publish(play: Play, figure: Figure, result: Withheld, lead: str = "") -> None:
    add_awards(figure.expertise, result.awards)
    text = lead + result.text
    play.log(EventKind.CHECK, text, figure, told=knowledge.to_party(figure, text))


def reveal(play: Play, figure: Figure, result: Withheld) -> None:
    figure.withheld = [other for other in figure.withheld if other is not result]
    publish(play, figure, result, "Revealed: ")


def withheld_lines(figure: Figure) -> list[str]:
    """List the results under the numbers that `reveal` takes."""
    return [
        f"{number}. {'(secret) ' if result.secret else ''}{result.text}"
        for number, result in enumerate(figure.withheld, 1)
    ]
