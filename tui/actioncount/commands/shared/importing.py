"""The verb that reads a file: a roster, a rule table, or a map if the rule system has one."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from actioncount.campaign.play import Play
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.language import carry_out, language_of
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Slot, Topic, keyword, read_args
from actioncount.commands.shared.files import workbook
from actioncount.commands.shared.files.grid import Source
from actioncount.commands.shared.files.sheets import ReadCharacter, import_sheet
from actioncount.commands.shared.files.tablefile import Page
from actioncount.commands.shared.roster import ROSTER
from actioncount.commands.shared.tables import read_table
from actioncount.errors import Refusal
from actioncount.text import listing, quoted

_ROSTER_ENDINGS = (".csv", ".tsv", ".txt", ".json", *workbook.READERS)
_MAP_ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")
_NOT_A_MAP = f"Only a map has squares, and its name ends in {listing(_MAP_ENDINGS, 'or')}."

ENCODING = keyword(
    "encoding NAME",
    "of a file that is not Unicode, such as mac-roman or windows-1251",
    lambda reader: reader.take("an encoding").text,
)
SHEET = keyword(
    "sheet NAME",
    "of a workbook; by default the first that fits",
    lambda reader: reader.text("a sheet's name", reader.count_until(reader.at_lead)),
)
TABLE = keyword(
    "table TABLE",
    "the rule table that the file holds, if it does not say",
    read_table,
    label="Rule table",
)
_SHEET_OPTIONS = (ENCODING, SHEET, TABLE)


class MapReader(NamedTuple):
    options: Sequence[Slot[Any]]
    examples: Sequence[str]
    run: Callable[[Play, Path, Args], None]


def _is_map(name: str) -> bool:
    return name.lower().endswith(_MAP_ENDINGS)


def _files_starting(typed: str, endings: tuple[str, ...]) -> Iterator[str]:
    """Lazy, so that the disk is read only when something asks for completions."""
    folder, slash, start = typed.rpartition("/")
    with suppress(OSError), os.scandir(os.path.expanduser(folder + slash) or ".") as found:  # noqa: PTH111
        for each in sorted(found, key=lambda each: each.name):
            wanted = each.is_dir() or each.name.lower().endswith(endings)
            if wanted and each.name.isprintable() and (start or not each.name.startswith(".")):
                yield f"{folder}{slash}{each.name}{'/' if each.is_dir() else ''}"


def _read_file_name(reader: Reader, has_maps: bool) -> str:
    """A name may have spaces, so it runs to its ending or else to the end of the line."""
    words = reader.words[reader.index :]
    typed = reader.line[words[0].start :] if words else ""
    endings = _ROSTER_ENDINGS + _MAP_ENDINGS if has_maps else _ROSTER_ENDINGS
    reader.offers.append((reader.index, _files_starting(typed, endings)))
    # Each number of words that the name might have. The longest is taken.
    lengths = [length for length, word in enumerate(words, 1) if _is_map(word.text)]
    if lengths and not has_maps:
        raise _no_maps()
    lengths += [
        length
        for length, word in enumerate(words, 1)
        if (word.quoted or word.text.lower().endswith(endings))
        and (reader.at_lead(length) or reader.peek(length).startswith("--"))
    ]
    return reader.text("a file", max(lengths, default=None))


def _no_maps() -> Refusal:
    return Refusal("Only a Phoenix Command campaign has a map: here `import` reads a spreadsheet.")


def import_verb(maps: MapReader | None, read_character: ReadCharacter | None = None) -> Topic:
    """Declare `import`. `maps` is None for a system that has no map."""
    topic, also = Topic(ROSTER.name), "; or a Universal VTT map" if maps else ""
    kinds = [".csv", ".xlsx", ".ods"]
    if read_character:
        kinds.append(".json")
    if maps:
        kinds.append(".dd2vtt")
    file = Slot("FILE", partial(_read_file_name, has_maps=maps is not None), listing(kinds, "or"))

    @topic.verb(
        "import",
        f"Read characters or a rule table from a spreadsheet{also}",
        file,
        options=[*_SHEET_OPTIONS, *(maps.options if maps else ())],
        examples=[
            "import roster.csv",
            "import roster.csv encoding mac-roman",
            *(maps.examples if maps else ()),
        ],
        previewed=False,
    )
    def _import(play: Play, args: Args) -> None:
        path = Path(os.path.expanduser(args[file]))  # noqa: PTH111 - Path's raises on ~nobody
        if play.imported is None and os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
            raise Refusal(f"{path} is not a file: name a spreadsheet{' or a map' if maps else ''}.")
        if maps and _is_map(path.name):
            if any(option in args for option in _SHEET_OPTIONS):
                raise Refusal("A map has no encoding, sheet or table: leave that out.")
            maps.run(play, path, args)
        elif maps and any(option in args for option in maps.options):
            raise Refusal(_NOT_A_MAP)
        else:
            source = Source(path, args.get(ENCODING), args.get(SHEET))
            import_sheet(play, source, args.get(TABLE), read_character)

    return topic


def _no_value(option: str) -> Refusal:
    wanted = 'a size, such as "5 ft"' if option == "square" else "a name"
    return Refusal(f"--{option} needs {wanted}.")


def from_shell(path: Path, options: Mapping[str, str | None]) -> tuple[str, Callable[[Play], None]]:
    """Return the line to log and what to run. The path may hold what no typed line could."""
    given = {name: value for name, value in options.items() if value is not None}
    if "sheet" in given:  # No typed name can hold a double quote, so sheets are found without.
        given["sheet"] = given["sheet"].replace('"', "")
    if blank := next((name for name, value in given.items() if not value.strip()), None):
        raise _no_value(blank)
    typed = "".join(
        f" {name} {value if name == 'square' else quoted(value)}" for name, value in given.items()
    )
    if "square" in given and not _is_map(path.name):
        raise Refusal(_NOT_A_MAP)
    line = f"import {path.name}{typed}"

    def run(play: Play) -> None:
        verb, reader = language_of(play.state.system).verbs["import"], Reader(play, typed)
        has_maps = any(option not in _SHEET_OPTIONS for option in verb.options)
        if _is_map(path.name) and not has_maps:
            raise _no_maps()
        reader.verb = verb.name
        try:
            args = read_args(reader, (), verb.options)
        except Unfinished:
            raise _no_value(list(given)[-1]) from None
        args.add(verb.slots[0], str(path))
        play.meant = [line]
        carry_out(play, (verb, args))

    return line, run


def page_again(
    table: str, rows: Mapping[str, dict[str, str] | None]
) -> tuple[str, Callable[[Play], None]]:
    """As `from_shell`, for a table's rows that were read from a file some other time."""
    line, action = from_shell(Path(f"{table}.csv"), {})

    def run(play: Play) -> None:
        play.imported = msgspec.to_builtins(Page(table, dict(rows)))
        action(play)

    return line, run
