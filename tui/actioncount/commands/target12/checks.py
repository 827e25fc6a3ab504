"""Verbs for Target-12 checks and contests."""

from actioncount import limits
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.target12 import Check
from actioncount.campaign.target12 import checks, trials
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, choice, flag, keyword
from actioncount.commands.shared import slots, who
from actioncount.commands.shared.slots import (
    EVERY,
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
from actioncount.rules.dice import Dice
from actioncount.rules.roll import Part
from actioncount.rules.target12.catalog import AVERAGE, DIFFICULTY, HELP
from actioncount.rules.target12.formula import CHARACTERISTICS
from actioncount.text import fold, listing, nearest, quoted, title

CHECKS = Topic("Checks")


def _refuse_a_characteristic(word: str) -> None:
    for key, name in CHARACTERISTICS.items():
        if word == key or (len(word) >= len("str") and name.startswith(word)):
            raise Refusal(
                f"{title(name)} is a characteristic, and Target-12's text has no characteristic "
                "rolls: name a skill, which may be one that the character lacks."
            )


def read_skill(reader: Reader) -> str:
    figures = reader.args.get(GROUP) or []
    own = [skill for figure in figures for skill in figure.skills]
    known = known_skills(reader.world)
    skill = slots.read_skill(reader, own, known)
    if skill in known:
        return skill
    _refuse_a_characteristic(skill)
    if lead := next((name for name in known if skill.startswith(f"{name} ")), None):
        word = skill.removeprefix(lead).strip()
        guess = nearest(word, reader.leads)
        advice = f"did you mean {guess}?" if guess else f"`help {reader.verb}` lists them."
        raise Refusal(f"'{word}' after {title(lead)} is no option: {advice}")
    if guess := nearest(skill, own) or nearest(skill, known, 0.8):
        raise Refusal(f"No skill is called {title(skill)}: did you mean {title(guess)}?")
    return skill


def _no_bonus_at(world: World, difficulty: str) -> Refusal:
    targets = {row.name: row.whole("target") for row in world.book[DIFFICULTY]}
    if targets[difficulty] >= targets[AVERAGE]:
        fix = f"define help {quoted(difficulty)} N"
        return Refusal(f"A helper has no bonus at {title(difficulty)} yet: `{fix}` gives one.")
    allowed = listing((name for name in targets if name in world.book[HELP]), "or")
    return Refusal(f"A helper must try Average or harder: {allowed}.")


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
        raise _no_bonus_at(world, difficulty)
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
_HELPER = keyword(
    "help SKILL [DIFFICULTY]",
    "Option C; the helper's dice come first",
    _read_helper,
    label="Helping skill",
)
_TAKES = keyword(
    "takes TURNS", "a timed task, doubled by a helper", _read_turns, label="Turns taken"
)
_UNSURE = flag(
    "unsure", "Option G: the player's die, then the referee's secret one", label="Result hidden"
)
_HANDICAP = keyword("handicap N", "taken by both sides", _read_handicap)
_UNUSUAL = flag("unusual", "Option F: one more d6")
_STRESS = flag("stress", "Option F: one more d6")
_RISKLESS = flag("riskless", "Option F: one d6 fewer")
_D6 = keyword("d6 DICE", "physical dice for the expertise", read_dice, label="Expertise dice")
_CLOSING = (EVERY, _UNSURE, _UNUSUAL, _STRESS, _RISKLESS, SECRET, ROLL, _D6)


def _declared(own: Args, shared: Args) -> Check:
    helper, helper_difficulty = own.get(_HELPER) or (None, None)
    if helper == own[SKILL]:
        raise Refusal(f"{title(own[SKILL])} can't help itself: name another skill after `help`.")
    handicap = [Part("handicap", -n, "Option D")] if (n := shared.get(_HANDICAP)) else []
    return Check(
        own[SKILL],
        shared.get(_DIFFICULTY) or AVERAGE,
        own.all(MODIFIER) + handicap,
        helper,
        helper_difficulty,
        unusual=_UNUSUAL in shared,
        stress=_STRESS in shared,
        riskless=_RISKLESS in shared,
        unsure=_UNSURE in shared,
        secret=SECRET in shared,
    )


def _take_dice(play: Play, args: Args, *, is_group: bool) -> Dice:
    """Hand the typed d10 to the play, and return the typed d6."""
    if is_group and _D6 in args:
        raise Refusal(
            "Typed `d6` go with one check or contest: leave them out, or make each alone."
        )
    use_typed_dice(play, args)
    return play.dice.with_typed(args.get(_D6) or ())


@CHECKS.verb(
    "check",
    "Roll 2d10 + EL; a skill that the character lacks is tried untrained",
    GROUP,
    SKILL,
    options=(_DIFFICULTY, MODIFIER, _HELPER, _TAKES, *_CLOSING),
    examples=[
        "check mara deftness",
        "check mara deftness hard +2 roll 9 4",
        "check mara deftness challenging help actor hard takes 3",
        "check mara fast talk unsure",
        "check party deftness hard every turn secret",
        "check mara deftness unusual stress roll 9 4 d6 6 6 5",
    ],
)
def _check(play: Play, args: Args) -> None:
    figures = who.able(args[GROUP])
    check, d6 = _declared(args, args), _take_dice(play, args, is_group=len(figures) > 1)
    if EVERY in args and _TAKES not in args:
        trials.begin(play, [[figure] for figure in figures], [check], d6, args[EVERY])
    else:
        checks.attempt(play, figures, check, d6, args.get(_TAKES), repeats=EVERY in args)


_FIRST, _SECOND = slots.opposed_sides(SKILL, [MODIFIER, _HELPER])


@CHECKS.verb(
    "oppose",
    "Option D: skill against skill",
    _FIRST,
    _SECOND,
    options=(_DIFFICULTY, _HANDICAP, *_CLOSING),
    examples=[
        "oppose mara merchant vs guard1 merchant",
        "oppose mara merchant +1 vs guard1 merchant handicap 2 roll 6 4 9 3",
        "oppose mara merchant help actor vs guard1 merchant unsure",
    ],
)
def _oppose(play: Play, args: Args) -> None:
    pairs = slots.contestants(args[_FIRST], args[_SECOND])
    declared = [_declared(args[side], args) for side in (_FIRST, _SECOND)]
    d6 = _take_dice(play, args, is_group=len(pairs) > 1)
    trials.begin(play, pairs, declared, d6, args.get(EVERY))
