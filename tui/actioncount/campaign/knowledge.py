"""What one figure knows of another, and the words in which a player may be told of it."""

from collections.abc import Iterable
from string import ascii_uppercase

from actioncount.campaign.entry import PARTY
from actioncount.campaign.records.senses import Contact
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
    if viewer.is_pc and not subject.is_pc and subject.id not in viewer.here.contacts:
        viewer.here.contacts[subject.id] = Contact(_letter(viewer.here.met))
        viewer.here.met += 1


def _letter(number: int) -> str:
    """Count A to Z, then AA, AB and on."""
    rounds, last = divmod(number, len(ascii_uppercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_uppercase[last]


def contact_of(viewer: Figure, subject: Figure) -> Contact:
    return viewer.here.contacts.get(subject.id) or Contact("")


def in_order_met(figures: Iterable[Figure], viewer: Figure) -> list[Figure]:
    """The roster's own order would tell her something of the set-up."""
    return sorted(figures, key=lambda f: (not f.is_pc, _rank(contact_of(viewer, f).letter)))


def _rank(letter: str) -> tuple[bool, int, str]:
    return not letter, len(letter), letter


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


def kind_known(subject: Figure, tier: Tier) -> str:
    return subject.kind if reaches(tier, "definite") else ""


def label_at(subject: Figure, tier: Tier, seems: str = "") -> str:
    if tier == "positive":
        return subject.name
    if description := _description(subject, tier):
        return description
    if kind := kind_known(subject, tier):
        return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
    return seems or ("something" if subject.role == "target" else "someone")


def label(viewer: Figure, subject: Figure) -> str:
    """Return, say, "a man with a rifle [B]", or a name."""
    tier, contact = tier_known(viewer, subject) or "none", contact_of(viewer, subject)
    text = label_at(subject, tier, contact.seems)
    return text if tier == "positive" else _lettered(text, contact)


def _lettered(text: str, contact: Contact) -> str:
    return f"{text} [{contact.letter}]" if contact.letter else text


def apparent_side(subject: Figure, tier: Tier) -> str | None:
    if tier == "none":
        return None
    return subject.side if tier == "positive" else subject.looks or subject.side


def impression(subject: Figure, tier: Tier, seems: str = "") -> str:
    """Return all that a tier shows: "one of our trucks (looks party)"."""
    text, side = label_at(subject, tier, seems), apparent_side(subject, tier)
    if tier == "positive" and tier in subject.descriptions:
        text += f", {subject.descriptions[tier]}"
    kind = kind_known(subject, tier)
    details = [kind] if fold(kind) not in fold(text) else []
    if side:
        details.append(side if tier == "positive" else f"looks {side}")
    return f"{text} ({', '.join(details)})" if details else text


def impression_on(viewer: Figure, subject: Figure, tier: Tier) -> str:
    contact = contact_of(viewer, subject)
    return _lettered(impression(subject, tier, contact.seems), contact)


def to_player(figure: Figure, text: str) -> dict[int, str]:
    """Return an audience of the figure's own player, if it has one."""
    return {figure.id: text} if figure.is_pc else {}


def to_party(figure: Figure, text: str) -> dict[int, str]:
    """Return an audience of every player, if the figure is one of the party."""
    return {PARTY: text} if figure.is_pc else {}
