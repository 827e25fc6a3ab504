"""A player's help page: all that she knows, then her keys, her orders and her map's signs."""

from actioncount.commands.parser.language import Language
from actioncount.report.map.signs import PLAYERS_KEY
from actioncount.ui.widgets.help import MAP_KEY, VIEWING_KEYS, table
from actioncount.ui.widgets.lines import Line, hanging, rule

_POINTING = (
    ("⏎ click", "pick a hex, a contact, a door or yourself: an order appears in the prompt"),
    ("", "Tab or a click takes another choice; ⏎ or the same click again gives it"),
)


def orders_help(language: Language, width: int) -> list[Line]:
    lines = [rule(width, "Your orders")]
    for verb in language.verbs.values():
        lines += table([(verb.name, verb.summary)], width)
        lines += hanging([(" " * 10, "")], " · ".join(verb.examples), width, "dim")
    return lines


def map_help(gives_orders: bool, width: int) -> list[Line]:
    keys = [MAP_KEY, *(_POINTING if gives_orders else ()), *VIEWING_KEYS]
    return [rule(width, "Your map"), *table(keys, width), *table(PLAYERS_KEY, width)]
