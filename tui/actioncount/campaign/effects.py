"""Modifiers that stay on a character, for a time or until lifted."""

from actioncount.campaign.entry import EventKind
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Effect, Figure, TimerUnit
from actioncount.campaign.system import system_of
from actioncount.rules.roll import Part


def effect_text(world: World, effect: Effect) -> str:
    words = [effect.label, f"{effect.value:+}" if effect.value else ""]
    if effect.scope:
        words.append(f"on {effect.scope}")
    if effect.left:
        words.append(f"for {system_of(world).time_left_text(effect)}")
    return " ".join(filter(None, words))


def effect_parts(figure: Figure, *scopes: str) -> list[Part]:
    return [
        Part(effect.label, effect.value, "effect")
        for effect in figure.effects
        if effect.value and (not effect.scope or effect.scope in scopes)
    ]


def run_down(
    play: Play, unit: TimerUnit, amount: int = 1, figures: list[Figure] | None = None
) -> None:
    for figure in play.figures if figures is None else figures:
        for effect in list(figure.effects):
            if effect.left and effect.unit == unit:
                effect.left -= amount
                if effect.left <= 0:
                    figure.effects.remove(effect)
                    play.log(
                        EventKind.EFFECT, f"{figure.name}: {effect.label} ends", figure, alert=True
                    )
