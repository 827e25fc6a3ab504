"""Verbs for expertise: setting it, awarding it and spending it."""

from actioncount import limits
from actioncount.campaign import company
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure
from actioncount.campaign.target12 import expertise, progress
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, anything_left
from actioncount.commands.shared.edits import Edit
from actioncount.commands.shared.skills import new_skill_note
from actioncount.commands.shared.slots import known_skills
from actioncount.commands.shared.who import GROUP, names
from actioncount.commands.target12.checks import CHECKS, read_skill
from actioncount.errors import Refusal
from actioncount.text import title

EXPERTISE = Topic(CHECKS.name)
_EXPERTISE = "expertise"


def _read_earning_skill(reader: Reader) -> str:
    if reader.at_number():
        raise Refusal("Expertise belongs to a skill: name the skill, then the points.")
    return read_skill(reader)


def _read_total(reader: Reader) -> Edit:
    skill = _read_earning_skill(reader)
    reader.skip(_EXPERTISE)
    if reader.at_signed_number():
        raise Refusal("Give the new total itself, with no sign: `award` adds or takes away.")
    points = reader.whole(f"the expertise in {title(skill)}", 0, limits.EXPERTISE)
    name = f"{title(skill)} expertise"
    text = f"{name} {points}{new_skill_note(skill, known_skills(reader.world))}"
    return Edit(text, lambda _, figure: expertise.set_total(figure, skill, points), once=name)


def _at_skill_then_expertise(reader: Reader) -> bool:
    """Say whether the words go the other way round, as in `deftness expertise 12`."""
    last = reader.count_until(reader.at_number) - 1
    is_total = last > 0 and reader.peek(last) == _EXPERTISE
    return is_total and not any(reader.at_lead(ahead) for ahead in range(last))


def removals(_: World) -> dict[str, Edit]:
    return {_EXPERTISE: Edit("no expertise", lambda _, figure: figure.expertise.clear())}


def _read_points(reader: Reader) -> int:
    if not (points := reader.whole("the points", -limits.EXPERTISE, limits.EXPERTISE)):
        raise Refusal("An award of 0 changes nothing: give the points, with a minus to take away.")
    reader.skip("point", "points", _EXPERTISE)
    return points


def _has_skill(reader: Reader) -> bool:
    reader.offers.append((reader.index, known_skills(reader.world)))
    return anything_left(reader)


TOTAL = Slot(
    "expertise SKILL N",
    _read_total,
    "Option F: the points in hand",
    lambda _: {_EXPERTISE: _read_total},
    _at_skill_then_expertise,
    repeats=True,
)
_AWARDED = Slot("SKILL", _read_earning_skill)
_POINTS = Slot("POINTS", _read_points, "with a minus, they are taken away")
_TRAINED = Slot("SKILL", read_skill, "by default, every level that is paid for", fits=_has_skill)


@EXPERTISE.verb(
    "award",
    "Option F: give expertise in a skill, or take some back",
    GROUP,
    _AWARDED,
    _POINTS,
    examples=["award mara deftness 5", "award party climbing 2"],
)
def _award(play: Play, args: Args) -> None:
    skill = args[_AWARDED]
    for figure in args[GROUP]:
        expertise.grant(play, figure, skill, args[_POINTS])
    play.events[0].text += new_skill_note(skill, known_skills(play))
    play.remarks += company.missing_from(play, args[GROUP])


@EXPERTISE.verb(
    "train",
    "Option F: spend expertise on the next level; with no skill, end a session",
    GROUP,
    _TRAINED,
    examples=["train mara deftness", "train party"],
)
def _train(play: Play, args: Args) -> None:
    if skill := args.get(_TRAINED):
        expertise.train_each(play, args[GROUP], skill)
    else:
        _end_session(play, args[GROUP])
    play.remarks += company.missing_from(play, args[GROUP])


def _end_session(play: Play, figures: list[Figure]) -> None:
    for figure in figures:
        expertise.spend_all(play, figure)
    summary = progress.summary(play, figures)
    if not play.events:
        play.only_looking = True
        lack = "no level can be bought yet" if summary else "no expertise to spend"
        play.remarks.append(f"{names(figures)}: {lack}.")
    play.remarks += summary
