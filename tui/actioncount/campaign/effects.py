"""Modifiers that stay on a character, for a time or until lifted."""

from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Effect, Figure
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE, IMPULSES_IN_SECOND
from actioncount.rules.roll import Part
from actioncount.text import count

_MINUTE = 60 * IMPULSES_IN_SECOND
IMPULSES_IN = {
    "day": 24 * 60 * _MINUTE,
    "hour": 60 * _MINUTE,
    "minute": _MINUTE,
    "phase": IMPULSES_IN_PHASE,
    "second": IMPULSES_IN_SECOND,
    "impulse": 1,
}
_SHORT = {"phase": "ph", "impulse": "imp"}


def duration_text(impulses: int, *, short: bool = False) -> str:
    """Return a time in its two largest units, which may round it down."""
    units = ("phase", "impulse") if impulses < _MINUTE else ("day", "hour", "minute", "second")
    parts: list[str] = []
    for unit in units:
        number, impulses = divmod(impulses, IMPULSES_IN[unit])
        if number or parts:
            text = f"{number}{_SHORT.get(unit, unit[0])}" if short else count(number, unit)
            parts.append(text if number else "")
    return " ".join(filter(None, parts[:2])) or "no time"


def effect_text(world: World, effect: Effect) -> str:
    words = [effect.label, f"{effect.value:+}" if effect.value else ""]
    if effect.scope:
        words.append(f"on {effect.scope}")
    if effect.left and effect.unit == "impulse":
        words.append(f"for {duration_text(effect.left)}")
    elif effect.left:
        words.append(f"for {count(effect.left, world.system.periods[-1])}")
    return " ".join(filter(None, words))


def effect_parts(figure: Figure, *scopes: str) -> list[Part]:
    return [
        Part(effect.label, effect.value, "effect")
        for effect in figure.effects
        if effect.value and (not effect.scope or effect.scope in scopes)
    ]


def run_down(play: Play, unit: str, amount: int = 1) -> None:
    for figure in play.figures:
        for effect in list(figure.effects):
            if effect.left and effect.unit == unit:
                effect.left -= amount
                if effect.left <= 0:
                    figure.effects.remove(effect)
                    play.log("effect", f"{figure.name}: {effect.label} ends", figure, alert=True)
