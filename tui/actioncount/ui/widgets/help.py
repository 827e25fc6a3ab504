"""The help page of the combat screen: the keys, then the campaign's own commands."""

from collections.abc import Sequence

from actioncount.commands.parser.language import Language
from actioncount.commands.parser.verb import Verb
from actioncount.commands.shared.help import verbs_by_topic
from actioncount.report.map.signs import KEY
from actioncount.ui.widgets.lines import Line, hanging, paragraph, rule

KEYS = (
    ("⏎", "on an empty line, move the clock on; rolls still owed are made"),
    ("37 ⏎", "settle the first roll owed with physical dice"),
    ("Tab  ↑", "complete a word; recall an earlier line"),
    ("↓", "go to the roster; ⏎ there opens a sheet, or a folded row"),
    ("PgUp", "go to the log; ⏎ there opens a roll's working"),
    ("PgDn", "show all of a preview that is cut short"),
    ("^Z  ^Y", "undo; redo"),
    ("F1", "this page, or help for the command being typed"),
    ("F2", "review the whole log"),
    ("F3  F4", "forms: add a character; make a check"),
    ("F5", "run the clock until something needs you"),
    ("F6", "correct the last command, or the line selected in the log; Del there drops it"),
    ("F8", "dark or light"),
    ("^P", "find any command or character"),
    ("^Q", "quit; every command is already saved"),
)
MAP_KEY = ("F7", "show the map and point at it; again, hide it")
VIEWING_KEYS = (
    ("←↑↓→", "move the cursor; with Shift or Ctrl, or by dragging, pan"),
    ("+ -", "zoom in and out; so do PgUp, PgDn and the wheel"),
    ("Home", "fit the figures, and follow them again"),
)
_POINTING_KEYS = (
    ("⏎ click", "pick a figure, then a hex, a door or an enemy: a line appears in the prompt"),
    ("", "Tab or a click takes another choice; ⏎ or the same click again runs it"),
    ("", "with a line under way, type the hex or the name into it"),
    ("Tab", "go to the next figure"),
    *VIEWING_KEYS,
    ("F9", "shade what the chosen figure sees; again, its chance of being seen, in tenths"),
    ("Esc", "back to the prompt, as any typing goes; there, let the figure go"),
)
SIGNS = (
    ("add", "+", "alike characters, folded into one row"),
    ("next", "▶  ✖", "acts now; is down"),
    ("target", "◇", "a target, which does not act"),
    ("study", "● ·", "an action to come in this phase; one gone"),
    ("noise", "♪  ~", "listening to a noise; a figure that is an estimate"),
    ("noise", "≤15 2×", "in a narrow window: needs 15 or less, after 2 tries"),
    ("sneak", "19/37", "after a name: needs 19 or less to notice them, and holds a die of 37"),
    ("wound", "✚", "damage taken"),
    ("train", "?", "a result that the player has not been shown"),
)
"""Verb, sign and meaning. A sign is listed only if the campaign's rules have its verb."""


def table(rows: Sequence[tuple[str, str]], width: int, indent: int = 10) -> list[Line]:
    return [
        line for key, text in rows for line in hanging([(f"{key:{indent}}", "accent")], text, width)
    ]


def verb_page(verb: Verb, width: int) -> list[Line]:
    slots = [(slot.usage, slot.help) for slot in (*verb.slots, *verb.options) if slot.help]
    indent = min(width // 3, max((len(usage) for usage, _ in slots), default=0) + 2)
    return [
        *paragraph(f"{verb.summary}.", width),
        *paragraph(verb.usage, width, "dim"),
        rule(width, "For example"),
        *(line for example in verb.examples for line in paragraph(example, width, "bold")),
        *([rule(width, "Options")] if slots else []),
        *table([(f"{usage} ", text) for usage, text in slots], width, indent),
    ]


def map_signs(width: int) -> list[Line]:
    return [rule(width, "The map's signs"), *table(KEY, width)]


def map_page(width: int) -> list[Line]:
    return [*table([MAP_KEY, *_POINTING_KEYS], width), *map_signs(width)]


def help_page(language: Language, has_map: bool, width: int) -> list[Line]:
    signs = [(sign, meaning) for verb, sign, meaning in SIGNS if verb in language.verbs]
    lines = table(KEYS, width)
    if has_map:
        lines += [rule(width, "On the map"), *map_page(width)]
    lines += [rule(width, "On the roster"), *table(signs, width)]
    for topic, verbs in verbs_by_topic(language).items():
        lines.append(rule(width, topic))
        for verb in verbs:
            lines += table([(verb.name, verb.summary)], width)
            lines += hanging([(" " * 10, "")], verb.examples[0], width, "dim")
    return lines
