"""What one figure knows of another, and the words in which a player may be told of it."""

from collections.abc import Callable, Iterable

from actioncount.campaign.entry import PARTY
from actioncount.campaign.state import Figure
from actioncount.rules.phoenix.identification import TIERS, Tier, better


def tier_known(viewer: Figure, subject: Figure) -> Tier | None:
    """Return None if the viewer has not so much as spotted the subject."""
    if viewer.is_pc and (subject.is_pc or subject.revealed):
        return "positive"
    return viewer.here.knows.get(subject.id)


def learn(viewer: Figure, subject: Figure, tier: Tier = "none") -> None:
    viewer.here.knows[subject.id] = better(viewer.here.knows.get(subject.id, "none"), tier)


def description(subject: Figure, tier: Tier) -> str | None:
    """Return the best description written for this tier or a lower one."""
    reached = reversed(TIERS[: TIERS.index(tier) + 1])
    return next((subject.descriptions[t] for t in reached if t in subject.descriptions), None)


def label_at(subject: Figure, tier: Tier) -> str:
    if tier == "positive":
        return subject.name
    return description(subject, tier) or ("something" if subject.role == "target" else "someone")


def label(viewer: Figure, subject: Figure) -> str:
    return label_at(subject, tier_known(viewer, subject) or "none")


def apparent_side(subject: Figure, tier: Tier) -> str | None:
    if tier == "none":
        return None
    return subject.side if tier == "positive" else subject.looks or subject.side


def impression(subject: Figure, tier: Tier) -> str:
    """Return all that a tier shows: "one of our trucks (looks party)"."""
    text, side = label_at(subject, tier), apparent_side(subject, tier)
    if tier != "positive":
        return f"{text} (looks {side})" if side else text
    if "positive" in subject.descriptions:
        text += f", {subject.descriptions['positive']}"
    return f"{text} ({side})"


def to_player(figure: Figure, text: str) -> dict[int, str]:
    """Return an audience of the figure's own player, if it has one."""
    return {figure.id: text} if figure.is_pc else {}


def to_party(figure: Figure, text: str) -> dict[int, str]:
    """Return an audience of every player, if the figure is one of the party."""
    return {PARTY: text} if figure.is_pc else {}


def to_onlookers(
    party: Iterable[Figure], subject: Figure, say: Callable[[str], str]
) -> dict[int, str]:
    """Tell each player who has spotted the subject, by the name that she knows it by."""
    if subject.is_pc or subject.revealed:
        return {PARTY: say(subject.name)}
    return {
        viewer.id: say(label(viewer, subject))
        for viewer in party
        if viewer.able and tier_known(viewer, subject)
    }


def to_contestants(
    sides: list[tuple[Figure, str]], verdict: str, winner: str | None
) -> dict[int, str]:
    """Tell each player's own roll. She learns of the contest only if she knows of her opponent."""
    (first, _), (second, _) = sides
    if first.is_pc and second.is_pc:
        return {PARTY: ". ".join([verdict, *(text for _, text in sides)])}
    told: dict[int, str] = {}
    for (figure, text), opponent in zip(sides, (second, first), strict=True):
        told |= to_party(figure, text)
        if tier_known(figure, opponent):
            result = "draws" if winner is None else "wins" if winner == figure.name else "loses"
            told |= to_player(
                figure, f"{text}. {figure.name} {result} against {label(figure, opponent)}"
            )
    return told
