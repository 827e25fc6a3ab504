"""Slots that both systems' verbs share: dice, modifiers, table rows and skills."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from actioncount import limits
from actioncount.campaign.play import Play, World
from actioncount.campaign.roster import check_name
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, flag, keyword, read_args
from actioncount.commands.shared.who import GROUP, able, pairs
from actioncount.errors import Refusal
from actioncount.rules.roll import Part
from actioncount.rules.tables import Row, Table
from actioncount.text import listing, quoted

_VERSUS = ("vs", "vs.", "v", "versus", "against")


def read_dice(reader: Reader) -> list[int]:
    dice = [reader.take("the dice").text]
    while reader.at_number() and not reader.at_signed_number():
        dice.append(reader.take("the dice").text)
    return [_die(text) for word in dice for text in word.split(",")]


def _die(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal(f"Dice are typed as plain numbers with spaces between, not '{text[:20]}'.")
    return int(text)


def _read_modifier(reader: Reader) -> Part:
    return Part("", reader.whole("a modifier", -limits.MODIFIER, limits.MODIFIER))


def _read_period(reader: Reader) -> str:
    periods = reader.world.ruleset.periods
    # Referees call a phase a turn, too.
    return reader.pick("a period", {**{name: name for name in periods}, "turn": periods[0]})


EVERY = keyword(
    "every PERIOD",
    "each tries again as it opens, until they succeed",
    _read_period,
    label="Repeat every",
)
ROLL = keyword(
    "roll DICE", "physical dice; any that are left out are rolled", read_dice, label="Dice rolled"
)
SECRET = flag("secret", "keep it from the players")
MODIFIER = Slot(
    "+N|-N",
    _read_modifier,
    "any modifier",
    fits=Reader.at_signed_number,
    repeats=True,
    label="Modifier",
)


def use_typed_dice(play: Play, args: Args) -> None:
    play.dice = play.dice.with_typed(args.get(ROLL) or ())


def row_names(
    table: Table, keep: Callable[[Row], bool] = lambda _: True
) -> Callable[[World], dict[str, str]]:
    """Return the phrases for a table's rows, each with its row's own name."""
    return lambda world: {
        phrase: row.name for phrase, row in world.book[table].by_phrase.items() if keep(row)
    }


def read_row(reader: Reader, table: Table, what: str) -> str:
    advice = f"`table {table.name}` lists them, and `define {table.name}` adds one."
    return reader.pick(what, row_names(table)(reader.world), advice=advice)


def known_skills(world: World) -> list[str]:
    in_play = (skill for figure in world.figures for skill in figure.skills)
    return list(dict.fromkeys([*in_play, *world.ruleset.skills(world.book)]))


def read_skill(reader: Reader, *tiers: Iterable[str]) -> str:
    """Read a skill from the tiers, or else the words up to the next option as a new one."""
    length = reader.count_until(
        lambda n: (
            reader.at_lead(n)
            or (reader.at_small_word(n) and reader.at_lead(n + 1))
            or reader.at_number(n)
            or reader.peek(n) in _VERSUS
        )
    )
    known = [{skill: skill for skill in tier} for tier in tiers]
    reader.offers += [(reader.index, tier) for tier in known]
    fitting = max(reader.words_fitting(tier) for tier in known)
    # "heavy crossbow" is a new skill, however many known ones begin with "heavy".
    is_known = fitting >= length or reader.words_fitting(reader.leads, fitting)
    start = reader.index
    if is_known and (found := reader.match("a skill", *known)):
        reader.record(start, quoted(found))
        return found
    return check_name(reader.text("a skill", length)).lower()


def contestants(first: Args, second: Args) -> list[tuple[Figure, Figure]]:
    """Return a contest for each member of one side against each of the other."""
    clash = "is on both sides: name someone else after `vs`"
    return pairs(able(first[GROUP]), able(second[GROUP]), clash)


def opposed_sides(skill: Slot[str], options: Sequence[Slot[Any]]) -> tuple[Slot[Args], Slot[Args]]:
    """Return the slots for "WHO SKILL vs WHO SKILL", where each side may have its own options."""

    def read_first(reader: Reader) -> Args:
        return read_args(reader, (GROUP, skill), options, partial=True)

    def read_second(reader: Reader) -> Args:
        if not reader.skip(*_VERSUS):
            if reader.at_lead():
                raise Refusal(f"'{reader.peek()}' is for both sides: put it at the line's end.")
            reader.pick("`vs`", {"vs": True})
        return read_first(reader)

    usage = "WHO SKILL [...]"
    own = listing(option.usage for option in options)
    side = partial(Slot, form_help="who rolls, then the skill, then any modifiers for that side")
    return (
        side(usage, read_first, f"each side takes its own {own}", label="Who, with what"),
        side(f"vs {usage}", read_second, label="Against"),
    )
