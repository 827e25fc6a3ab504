"""A skill's maximum-level formula, such as (S+A)/10+StB. It is parsed, never run as code."""

import re
from dataclasses import dataclass

from actioncount.errors import Refusal

CHARACTERISTICS = {
    "s": "strength",
    "st": "stamina",
    "d": "dexterity",
    "a": "agility",
    "i": "intelligence",
    "w": "will",
    "e": "eloquence",
    "em": "empathy",
    "c": "constitution",
    "ap": "appearance",
}
_BONUSES = {"sb": "s", "stb": "st"}
_FORMULA = re.compile(
    r"(?:\((?P<sum>[a-z]+(?:\+[a-z]+)*)\)|(?P<one>[a-z]+))"
    r"/(?P<divisor>[1-9][0-9]{0,2})(?P<bonuses>(?:\+st?b)*)"
)


@dataclass(frozen=True)
class Formula:
    terms: tuple[str, ...]
    divisor: int
    bonuses: tuple[str, ...]
    """The characteristics whose bonus is added."""

    def __str__(self) -> str:
        terms = "+".join(term.capitalize() for term in self.terms)
        bonuses = "".join(f"+{term.capitalize()}B" for term in self.bonuses)
        return f"({terms})/{self.divisor}{bonuses}"


def parse(text: str) -> Formula:
    match = _FORMULA.fullmatch("".join(text.lower().split()))
    if not match:
        raise Refusal(f"A formula looks like (W+D)/10 or (S+A)/10+StB, not '{text}'.")
    terms = tuple((match["sum"] or match["one"]).split("+"))
    for term in terms:
        if term not in CHARACTERISTICS:
            known = ", ".join(name.capitalize() for name in CHARACTERISTICS)
            raise Refusal(f"'{term}' in that formula is no characteristic: use {known}.")
    bonuses = tuple(_BONUSES[name] for name in match["bonuses"].split("+")[1:])
    return Formula(terms, int(match["divisor"]), bonuses)
