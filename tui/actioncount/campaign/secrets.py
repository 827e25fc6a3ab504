"""Results kept from a player until the referee reveals them."""

from actioncount.campaign import knowledge
from actioncount.campaign.play import Play
from actioncount.campaign.state import Figure, Withheld

_RESULTS_KEPT = 10


def credit(figure: Figure, awards: dict[str, int]) -> None:
    for skill, points in awards.items():
        figure.expertise[skill] = figure.expertise.get(skill, 0) + points


def withhold(figure: Figure, skill: str, text: str, awards: dict[str, int]) -> None:
    """Hold the award back too: a rising total would give a success away."""
    held = figure.withheld.setdefault(skill, Withheld())
    held.texts = [*held.texts, text][-_RESULTS_KEPT:]
    for earner, points in awards.items():
        held.awards[earner] = held.awards.get(earner, 0) + points


def reveal_results(play: Play, figure: Figure, skill: str) -> None:
    held = figure.withheld.pop(skill)
    credit(figure, held.awards)
    for result in held.texts:
        text = f"Revealed: {result}"
        play.log("check", text, figure, told=knowledge.to_party(figure, text))
