"""What `add` and `set` can change about a character in either system."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from actioncount.campaign import groups
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.ruleset import Stat
from actioncount.campaign.state import OPPOSITION_SIDE, PARTY_SIDE, Figure
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Read, Slot, choice, keyword
from actioncount.commands.shared import skills
from actioncount.commands.shared.slots import known_skills
from actioncount.commands.shared.who import read_figure, read_name_or_new, slip_note
from actioncount.errors import Refusal
from actioncount.text import title


class Edit(NamedTuple):
    text: str
    apply: Callable[[Play, Figure], object]
    early: bool = False
    """It sets defaults, which the line's other edits may overrule."""
    late: bool = False
    """It depends on the line's other edits."""
    once: str = ""
    """Names a number that one line may not give twice."""


def assign(text: str, field: str, value: object) -> Edit:
    return Edit(text, lambda _, figure: setattr(figure, field, value))


def set_role(figure: Figure, pc: bool) -> None:
    if pc != figure.is_pc and figure.side in (PARTY_SIDE, OPPOSITION_SIDE):
        figure.side = PARTY_SIDE if pc else OPPOSITION_SIDE
    figure.role = "pc" if pc else "npc"


def sides(world: World) -> list[str]:
    return list(dict.fromkeys([PARTY_SIDE, OPPOSITION_SIDE, *(f.side for f in world.figures)]))


def read_side(reader: Reader, field: str) -> Edit:
    side = read_name_or_new(reader, "a side", sides(reader.world)).lower()
    return assign(f"{field} {side}{slip_note(side, sides(reader.world), 'side')}", field, side)


def _refuse_a_change_by(reader: Reader, name: str) -> None:
    """A referee who types `driving +1` means one more, not level 1."""
    if reader.peek().startswith("+") and reader.at_number():
        raise Refusal(f"Give the new {title(name)} itself, with no sign: `effect` adds a modifier.")


@dataclass(frozen=True)
class _StatReader:
    stat: Stat

    def __call__(self, reader: Reader) -> Edit:
        stat, read = self.stat, reader.decimal if self.stat.decimal else reader.whole
        name = title(stat.name)
        _refuse_a_change_by(reader, name)
        value = float(read(name, stat.low, stat.high))
        return Edit(f"{name} {value:g}", lambda _, f: f.stats.update({stat.key: value}), once=name)


def _stat_leads(world: World) -> dict[str, Read[Edit]]:
    return {
        word: _StatReader(stat) for stat in world.ruleset.stats for word in (stat.key, stat.name)
    }


def _read_skill_level(reader: Reader) -> Edit:
    skill, note = skills.read_skill_to_set(reader)
    _refuse_a_change_by(reader, skill)
    level = reader.whole(f"the level in {title(skill)}", 0, reader.world.ruleset.highest_level)
    text = f"{title(skill)} {level}{note}"
    return Edit(text, lambda _, f: f.skills.update({skill: level}), once=title(skill))


def _read_like(reader: Reader) -> Edit:
    model = read_figure(reader)

    def apply(play: Play, figure: Figure) -> None:
        if figure.role != "target":
            figure.stats, figure.skills = dict(model.stats), dict(model.skills)
        if model.is_pc or not figure.is_pc:
            figure.side = model.side
        mechanics_of(play).copy_traits(play, model, figure)

    return Edit(f"like {model.name}", apply, early=True)


def removal(extra: Callable[[World], dict[str, Edit]]) -> Slot[Edit]:
    """Return the `no` option, for skills, characteristics and the system's own `extra`."""

    def drop(field: str, key: str, text: str) -> Edit:
        return Edit(f"no {text}", lambda _, figure: getattr(figure, field).pop(key, None))

    def read(reader: Reader) -> Edit:
        world = reader.world
        edits = {skill: drop("skills", skill, title(skill)) for skill in known_skills(world)}
        for stat in world.ruleset.stats:
            edits[stat.key] = edits[stat.name] = drop("stats", stat.key, title(stat.name))
        edits["own dice"] = assign("dice rolled by the app", "own_dice", False)
        edits["own orders"] = assign("orders given by the referee", "own_orders", False)
        edits["follows"] = assign("no longer follows the party", "follows", False)
        edits["notes"] = Edit("no notes", lambda _, figure: figure.notes.clear())
        return reader.pick("something to take away", edits | extra(world))

    help = "take away a skill, a number or a setting"
    return Slot(
        "no WHAT", None, help, lambda _: {"no": read, "not": read}, repeats=True, label="Take away"
    )


def give_own_orders(_: Play, figure: Figure) -> None:
    if not figure.is_pc:
        raise Refusal(f"{figure.name} has no player to give orders: add `pc`.")
    figure.own_orders = True


def _make_follower(play: Play, figure: Figure) -> None:
    if figure.is_pc:
        raise Refusal(f"{figure.name} is a player's character, and goes with the party already.")
    figure.follows = True
    warning = "A follower keeps their side: `side party` makes an ally of one of the opposition."
    if figure.side == OPPOSITION_SIDE and warning not in play.remarks:
        play.remarks.append(warning)


ROLE = choice(
    "pc|npc",
    "a player's character, who follows the party from scene to scene, or not",
    lambda _: {
        "pc": Edit("player character", lambda _, figure: set_role(figure, True), early=True),
        "npc": Edit("not a player's", lambda _, figure: set_role(figure, False), early=True),
    },
    label="Role",
)
SIDE = keyword("side SIDE", "party, opposition or any other", partial(read_side, field="side"))
OWN_DICE = choice(
    "own dice",
    "the clock waits for this character's rolls",
    lambda _: {"own dice": assign("own dice", "own_dice", True)},
)
OWN_ORDERS = choice(
    "own orders",
    "her player declares her actions from her seat",
    lambda _: {"own orders": Edit("own orders", give_own_orders, late=True)},
)
FOLLOWS = choice(
    "follows",
    "travels with the party from scene to scene",
    lambda _: {"follows": Edit("follows the party", _make_follower, late=True)},
    label="Follows party",
)
STAT: Slot[Edit] = Slot(
    "STAT N", None, "a characteristic", _stat_leads, repeats=True, label="Characteristics"
)
SKILL = Slot(
    "SKILL LEVEL",
    _read_skill_level,
    "any skill",
    fits=skills.at_skill_level,
    repeats=True,
    label="Skills",
)
LIKE = keyword(
    "like WHO", "with another's numbers, side, kit, looks and place", _read_like, label="Copy of"
)
COMMON = (ROLE, STAT, SKILL, SIDE, OWN_DICE, OWN_ORDERS, FOLLOWS, LIKE)


def apply(play: Play, figures: Sequence[Figure], edits: list[Edit]) -> str:
    """Return what was changed, in words."""
    given = [edit.once for edit in edits if edit.once]
    if twice := next((name for name in given if given.count(name) > 1), None):
        raise Refusal(f"{twice} is given twice: keep one.")
    derived = []
    for figure in figures:
        for edit in sorted(edits, key=lambda each: (not each.early, each.late)):
            edit.apply(play, figure)
        before = figure.combat_actions
        note = mechanics_of(play).refresh(play, figure)
        derived.append(note if not before or figure.combat_actions != before else "")
    groups.refuse_shadows(play, figures)
    said = ", ".join(edit.text for edit in edits)
    return "; ".join(filter(None, [said, *dict.fromkeys(derived)]))
