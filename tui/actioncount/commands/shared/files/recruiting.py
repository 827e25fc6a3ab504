"""Adding and updating the characters that a file describes."""

from dataclasses import dataclass, field

from actioncount.campaign import groups, roster
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.play import Play
from actioncount.campaign.state import Figure
from actioncount.campaign.system import system_of
from actioncount.commands.shared import edits, skills, who
from actioncount.commands.shared.columns import text_columns
from actioncount.commands.shared.slots import known_skills
from actioncount.commands.shared.who import names
from actioncount.errors import Refusal
from actioncount.text import fold, listing, title


@dataclass
class Recruit:
    row: int
    name: str = ""
    pc: bool | None = None
    side: str | None = None
    stats: dict[str, float] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    expertise: dict[str, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    """The cells of the rule system's own columns, by heading."""


def _update(play: Play, figure: Figure, recruit: Recruit) -> list[str]:
    """Return what changed. An empty cell changes nothing."""

    def values() -> dict[str, object]:
        stats = {title(s.name): figure.stats.get(s.key) for s in play.ruleset.stats}
        levels = {title(skill): level for skill, level in figure.skills.items()}
        levels |= {f"{title(skill)} expertise": n for skill, n in figure.expertise.items()}
        texts = {f"{c.heading}:": c.write(play, figure) or "none" for c in text_columns(play)}
        return {"role": figure.role, "side": figure.side, **stats, **levels, **texts}

    def shown(value: object) -> str:
        return f"{value:g}" if isinstance(value, float) else str(value)

    before = values()
    if recruit.pc is not None:
        edits.set_role(figure, recruit.pc)
    figure.side = recruit.side or figure.side
    figure.stats |= recruit.stats
    figure.skills |= recruit.skills
    figure.expertise |= recruit.expertise
    for column in text_columns(play):
        if (cell := recruit.texts.get(column.heading)) and cell != column.write(play, figure):
            column.change(play, cell)(play, figure)
    system_of(play).refresh(play, figure)
    return [
        f"{name} {shown(value)}"
        + (f" (was {shown(before.get(name))})" if before.get(name) is not None else "")
        for name, value in values().items()
        if value != before.get(name)
    ]


def take_in(play: Play, recruits: list[Recruit]) -> None:
    known = [title(skill) for skill in known_skills(play)]
    known_sides = edits.sides(play)
    present = {fold(figure.name): figure for figure in play.figures}
    newcomers = [recruit.name for recruit in recruits if fold(recruit.name) not in present]
    added, changed = roster.enlist(play, newcomers, "npc"), []
    figures = present | {fold(figure.name): figure for figure in added}
    for recruit in recruits:
        try:
            changes = _update(play, figure := figures[fold(recruit.name)], recruit)
        except Refusal as problem:
            raise Refusal(f"Row {recruit.row} ({recruit.name}): {problem}") from None
        if changes and fold(recruit.name) in present:
            changed.append((figure, changes))
    groups.refuse_shadows(play, [*added, *(figure for figure, _ in changed)])
    if added:
        joining = [figure for figure in added if figure.is_pc]
        told = {PARTY: f"The party gains {names(joining)}"} if joining else None
        play.log(EventKind.SETUP, f"Added {names(added)}", *added, told=told)
    for figure, changes in changed:
        play.log(EventKind.SETUP, f"Changed {figure.name}: {', '.join(changes)}", figure)
    headings = dict.fromkeys(title(skill) for recruit in recruits for skill in recruit.skills)
    if headings:
        noted = (skill + skills.new_skill_note(skill, known) for skill in headings)
        play.remarks.append(f"Taken as skills: {listing(noted)}.")
    sides = dict.fromkeys(recruit.side for recruit in recruits if recruit.side)
    play.remarks += [s + note for s in sides if (note := who.slip_note(s, known_sides, "side"))]
    same = len(recruits) - len(added) - len(changed)
    play.remarks.append(f"{len(added)} added, {len(changed)} changed, {same} unchanged.")
    play.only_looking = not play.events
    play.fields |= {"added": [f.name for f in added], "changed": [f.name for f, _ in changed]}
