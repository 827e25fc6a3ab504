"""Verbs for Target-12 checks and training."""

from actioncount import limits
from actioncount.campaign.play import Play
from actioncount.campaign.records.target12 import Check
from actioncount.campaign.target12 import checks, contests, expertise
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, choice, flag, keyword
from actioncount.commands.shared import slots, who
from actioncount.commands.shared.slots import (
    MODIFIER,
    ROLL,
    SECRET,
    known_skills,
    read_dice,
    row_names,
    use_typed_dice,
)
from actioncount.commands.shared.who import GROUP
from actioncount.errors import Refusal
from actioncount.rules.target12.catalog import AVERAGE, DIFFICULTY, HELP
from actioncount.text import fold, listing, nearest, title

CHECKS = Topic("Checks")


def read_skill(reader: Reader) -> str:
    figures = reader.args[GROUP]
    own, known = (
        [skill for figure in figures for skill in figure.skills],
        known_skills(reader.world),
    )
    skill = slots.read_skill(reader, own, known)
    if skill in known:
        return skill
    if lead := next((name for name in known if skill.startswith(f"{name} ")), None):
        word = skill.removeprefix(lead).strip()
        guess = nearest(word, reader.leads)
        advice = f"did you mean {guess}?" if guess else "`help check` lists them."
        raise Refusal(f"'{word}' after {title(lead)} is no option: {advice}")
    if guess := nearest(skill, own) or nearest(skill, known, 0.8):
        raise Refusal(f"No skill is called {title(skill)}: did you mean {title(guess)}?")
    return skill


def _read_helper(reader: Reader) -> tuple[str, str]:
    world, word = reader.world, reader.peek()
    is_name = any(fold(figure.name) == word for figure in world.figures)
    if is_name and not any(skill.startswith(word) for skill in known_skills(world)):
        raise Refusal("A helper is another of the character's own skills: leave the name out.")
    skill = read_skill(reader)
    start = reader.index
    found = reader.match("a difficulty", reader.leads)
    difficulty = found[1](reader) if found and found[0] is _DIFFICULTY else None
    if difficulty is None:
        reader.index, difficulty = start, AVERAGE
    if difficulty not in world.book[HELP]:
        allowed = listing((row.name for row in world.book[HELP]), "or")
        raise Refusal(f"A helper must try Average or harder: {allowed}.")
    return skill, difficulty


def _read_turns(reader: Reader) -> int:
    turns = reader.whole("the number of turns", 1, limits.TASK_COST)
    reader.skip("turn", "turns")
    return turns


def _read_handicap(reader: Reader) -> int:
    return abs(reader.whole("a handicap", -99, 99))


SKILL = Slot("SKILL", read_skill)
_DIFFICULTY = choice(
    "DIFFICULTY", "very easy to impossible; by default average", row_names(DIFFICULTY)
)
_HELPER = keyword("help SKILL [DIFFICULTY]", "Option C; the helper's dice come first", _read_helper)
_TAKES = keyword("takes TURNS", "a timed task, doubled by a helper", _read_turns)
_UNSURE = flag("unsure", "Option G: the player's die, then the referee's secret one")
_HANDICAP = keyword("handicap N", "taken by both sides", _read_handicap)
_UNUSUAL = flag("unusual", "Option F: one more d6")
_STRESS = flag("stress", "Option F: one more d6")
_RISKLESS = flag("riskless", "Option F: one d6 fewer")
_D6 = keyword("d6 DICE", "physical dice for the expertise", read_dice)
_CLOSING = (_UNUSUAL, _STRESS, _RISKLESS, SECRET, ROLL, _D6)


def _declared(own: Args, shared: Args) -> Check:
    helper, helper_difficulty = own.get(_HELPER) or (None, None)
    if helper == own[SKILL]:
        raise Refusal(f"{title(own[SKILL])} can't help itself: name another skill after `help`.")
    return Check(
        own[SKILL],
        shared.get(_DIFFICULTY) or AVERAGE,
        own.all(MODIFIER),
        helper,
        helper_difficulty,
        unusual=_UNUSUAL in shared,
        stress=_STRESS in shared,
        riskless=_RISKLESS in shared,
        unsure=_UNSURE in shared,
        secret=SECRET in shared,
    )


@CHECKS.verb(
    "check",
    "Roll 2d10 + EL; a skill that the character lacks is tried untrained",
    GROUP,
    SKILL,
    options=(_DIFFICULTY, MODIFIER, _HELPER, _TAKES, _UNSURE, *_CLOSING),
    examples=[
        "check mara deftness",
        "check mara deftness hard +2 roll 9 4",
        "check mara deftness challenging help actor hard takes 3",
        "check mara fast talk unsure",
        "check mara deftness unusual stress roll 9 4 d6 6 6 5",
    ],
)
def _check(play: Play, args: Args) -> None:
    figures = who.able(args[GROUP])
    if len(figures) > 1 and (ROLL in args or _D6 in args):
        raise Refusal("Typed dice go with one character: check each in turn.")
    use_typed_dice(play, args)
    d6 = play.dice.with_typed(args.get(_D6) or ())
    checks.attempt(play, figures, _declared(args, args), d6, args.get(_TAKES))


_FIRST, _SECOND = slots.opposed_sides(SKILL, [MODIFIER])


@CHECKS.verb(
    "oppose",
    "Option D: skill against skill",
    _FIRST,
    _SECOND,
    options=(_DIFFICULTY, _HANDICAP, *_CLOSING),
    examples=[
        "oppose mara merchant vs guard1 merchant",
        "oppose mara merchant +1 vs guard1 merchant handicap 2 roll 6 4 9 3",
    ],
)
def _oppose(play: Play, args: Args) -> None:
    use_typed_dice(play, args)
    pairs = slots.contestants(args[_FIRST], args[_SECOND])
    if len(pairs) > 1 and (ROLL in args or _D6 in args):
        raise Refusal("Typed dice go with one contest: oppose each in turn.")
    declared = (_declared(args[_FIRST], args), _declared(args[_SECOND], args))
    d6 = play.dice.with_typed(args.get(_D6) or ())
    contests.compete(play, pairs, declared, args.get(_HANDICAP) or 0, d6)


@CHECKS.verb(
    "train",
    "Option F: spend expertise on the next level",
    GROUP,
    SKILL,
    examples=["train mara deftness"],
)
def _train(play: Play, args: Args) -> None:
    expertise.train_each(play, args[GROUP], args[SKILL])
