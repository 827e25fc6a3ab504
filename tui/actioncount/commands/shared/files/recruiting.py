"""Adding and updating the characters that a file describes."""

from dataclasses import dataclass, field

from actioncount.campaign import company, groups, roster
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure
from actioncount.commands.shared import edits, skills, who
from actioncount.commands.shared.columns import text_columns
from actioncount.commands.shared.slots import known_skills
from actioncount.commands.shared.who import names
from actioncount.csvtext import plain_number
from actioncount.errors import Refusal
from actioncount.text import fold, listing, title


@dataclass
class Recruit:
    row: int
    name: str = ""
    pc: bool | None = None
    side: str | None = None
    follows: bool | None = None
    own_dice: bool | None = None
    own_orders: bool | None = None
    stats: dict[str, float] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    expertise: dict[str, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    """The cells of the rule system's own columns, by heading."""


def yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


def _described(world: World, figure: Figure) -> dict[str, str]:
    """Return all that a roster can change, by the name that the log gives it."""
    stats = [stat for stat in world.ruleset.stats if stat.key in figure.stats]
    return {
        "role": figure.role,
        "side": figure.side,
        "follows": yes_or_no(figure.follows),
        "own dice": yes_or_no(figure.own_dice),
        "own orders": yes_or_no(figure.own_orders),
        **{title(stat.name): plain_number(figure.stats[stat.key]) for stat in stats},
        **{title(skill): str(level) for skill, level in figure.skills.items()},
        **{f"{title(skill)} expertise": str(n) for skill, n in figure.expertise.items()},
        **{f"{c.heading}:": c.write(world, figure) or "none" for c in text_columns(world)},
    }


def _update(play: Play, figure: Figure, recruit: Recruit) -> list[str]:
    """Return what changed. An empty cell changes nothing."""
    before = _described(play, figure)
    if recruit.pc is not None:
        edits.set_role(figure, recruit.pc)
    figure.side = recruit.side or figure.side
    if recruit.follows is not None and not figure.is_pc:
        figure.follows = recruit.follows
    if recruit.own_dice is not None:
        figure.own_dice = recruit.own_dice
    if recruit.own_orders:
        edits.give_own_orders(play, figure)
    elif recruit.own_orders is not None:
        figure.own_orders = False
    figure.stats |= recruit.stats
    figure.skills |= recruit.skills
    figure.expertise |= recruit.expertise
    for column in text_columns(play):
        if (cell := recruit.texts.get(column.heading)) and cell != column.write(play, figure):
            column.change(play, cell)(play, figure)
    mechanics_of(play).refresh(play, figure)
    return [
        f"{name} {value} (was {before[name]})" if name in before else f"{name} {value}"
        for name, value in _described(play, figure).items()
        if value != before.get(name)
    ]


def _new_words(world: World, recruits: list[Recruit]) -> list[str]:
    """List the skills, and point out any skill or side that the campaign does not know yet."""
    known, known_sides = [title(skill) for skill in known_skills(world)], edits.sides(world)
    named = dict.fromkeys(title(skill) for recruit in recruits for skill in recruit.skills)
    noted = [skill + skills.new_skill_note(skill, known) for skill in named]
    sides = dict.fromkeys(recruit.side for recruit in recruits if recruit.side)
    slips = [side + note for side in sides if (note := who.slip_note(side, known_sides, "side"))]
    return [f"Taken as skills: {listing(noted)}.", *slips] if noted else slips


def take_in(play: Play, recruits: list[Recruit]) -> None:
    remarks = _new_words(play, recruits)
    present = {fold(f.name): f for f in (*play.figures, *company.travellers_away(play))}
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
    play.remarks += remarks
    is_unsaid = any(r.pc is None and not r.side for r in recruits if fold(r.name) not in present)
    if is_unsaid and not play.players:
        play.remarks.append(
            "The file marks no player character, and anyone with no side joins the opposition: "
            "`set NAME pc` changes that, as would a PC column."
        )
    same = len(recruits) - len(added) - len(changed)
    play.remarks.append(f"{len(added)} added, {len(changed)} changed, {same} unchanged.")
    play.only_looking = not play.events
    play.fields |= {"added": [f.name for f in added], "changed": [f.name for f, _ in changed]}
