"""What one figure knows of another, and the words in which a player may be told of it."""

from actioncount.campaign.entry import PARTY
from actioncount.campaign.state import Figure
from actioncount.rules.tiers import TIERS, Tier, better, reaches
from actioncount.text import fold


def tier_known(viewer: Figure, subject: Figure) -> Tier | None:
    """Return None if the viewer has not so much as spotted the subject."""
    if viewer.is_pc and (subject.is_pc or subject.revealed):
        return "positive"
    return viewer.here.knows.get(subject.id)


def learn(viewer: Figure, subject: Figure, tier: Tier = "none") -> None:
    viewer.here.knows[subject.id] = better(viewer.here.knows.get(subject.id, "none"), tier)


def note_condition(viewer: Figure, subject: Figure) -> None:
    """Remember whether the subject is down, as the viewer sees it now."""
    others = [other for other in viewer.here.seen_down if other != subject.id]
    viewer.here.seen_down = [*others, subject.id] if subject.down else others


def believes_down(viewer: Figure, subject: Figure) -> bool:
    return subject.down if subject.revealed else subject.id in viewer.here.seen_down


def _description(subject: Figure, tier: Tier) -> str | None:
    """Return the best description written for this tier or a lower one."""
    reached = reversed(TIERS[: TIERS.index(tier) + 1])
    return next((subject.descriptions[t] for t in reached if t in subject.descriptions), None)


def _kind_known(subject: Figure, tier: Tier) -> str:
    return subject.kind if reaches(tier, "definite") else ""


def label_at(subject: Figure, tier: Tier) -> str:
    if tier == "positive":
        return subject.name
    if description := _description(subject, tier):
        return description
    if kind := _kind_known(subject, tier):
        return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
    return "something" if subject.role == "target" else "someone"


def label(viewer: Figure, subject: Figure) -> str:
    return label_at(subject, tier_known(viewer, subject) or "none")


def apparent_side(subject: Figure, tier: Tier) -> str | None:
    if tier == "none":
        return None
    return subject.side if tier == "positive" else subject.looks or subject.side


def impression(subject: Figure, tier: Tier) -> str:
    """Return all that a tier shows: "one of our trucks (looks party)"."""
    text, side = label_at(subject, tier), apparent_side(subject, tier)
    if tier == "positive" and tier in subject.descriptions:
        text += f", {subject.descriptions[tier]}"
    kind = _kind_known(subject, tier)
    details = [kind] if fold(kind) not in fold(text) else []
    if side:
        details.append(side if tier == "positive" else f"looks {side}")
    return f"{text} ({', '.join(details)})" if details else text


def to_player(figure: Figure, text: str) -> dict[int, str]:
    """Return an audience of the figure's own player, if it has one."""
    return {figure.id: text} if figure.is_pc else {}


def to_party(figure: Figure, text: str) -> dict[int, str]:
    """Return an audience of every player, if the figure is one of the party."""
    return {PARTY: text} if figure.is_pc else {}
