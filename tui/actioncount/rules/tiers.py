"""How well one figure knows another, from merely spotted to positively identified."""

from typing import Literal, get_args

Tier = Literal["none", "basic", "definite", "positive"]
TIERS: tuple[Tier, ...] = get_args(Tier)


def better(first: Tier, second: Tier) -> Tier:
    return max(first, second, key=TIERS.index)


def reaches(tier: Tier, goal: Tier) -> bool:
    return better(tier, goal) == tier
