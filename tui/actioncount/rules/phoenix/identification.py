"""What an identification roll's margin is worth, and what time spent on it adds."""

from actioncount.rules.tiers import Tier

WATCHING_BONUS = 1
STUDYING_BONUS = 2


def tier_of(margin: int | None) -> Tier:
    if margin is None or margin < 0:
        return "none"
    if margin >= 50:
        return "positive"
    return "definite" if margin >= 25 else "basic"


def skill_for(kind: str) -> str:
    return f"{kind} identification".strip()
