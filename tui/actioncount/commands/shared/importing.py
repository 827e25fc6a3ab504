"""The verb that reads a file: a roster, or a map if the rule system has one."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from actioncount.campaign.play import Play
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.language import carry_out, language_of
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Slot, Topic, read_args
from actioncount.commands.shared.roster import ROSTER
from actioncount.commands.shared.spreadsheet import import_roster
from actioncount.errors import Refusal
from actioncount.text import listing

_ROSTER_ENDINGS = (".csv", ".tsv", ".txt")
_MAP_ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")
_NOT_A_MAP = f"Only a map has squares, and its name ends in {listing(_MAP_ENDINGS, 'or')}."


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
    """A name may have spaces, so it runs to a map's ending or else to the end of the line."""
    words = reader.words[reader.index :]
    typed = reader.line[words[0].start :] if words else ""
    endings = _ROSTER_ENDINGS + _MAP_ENDINGS if has_maps else _ROSTER_ENDINGS
    reader.offers.append((reader.index, _files_starting(typed, endings)))
    lengths = [length for length, word in enumerate(words, 1) if _is_map(word.text)]
    if lengths and not has_maps:
        raise _no_maps()
    return reader.text("a file", max(lengths, default=None))


def _no_maps() -> Refusal:
    return Refusal("Only a Phoenix Command campaign has a map: here `import` reads a CSV roster.")


def import_verb(maps: MapReader | None) -> Topic:
    """Declare `import`. `maps` is None for a system that has no map."""
    topic, also = Topic(ROSTER.name), "; or read a Universal VTT map" if maps else ""
    usage = "FILE.csv|FILE.dd2vtt" if maps else "FILE.csv"
    file = Slot(usage, partial(_read_file_name, has_maps=maps is not None))

    @topic.verb(
        "import",
        f"Add or update characters from a spreadsheet's CSV file{also}",
        file,
        options=maps.options if maps else (),
        examples=["import roster.csv", *(maps.examples if maps else ())],
        previewed=False,
    )
    def _import(play: Play, args: Args) -> None:
        path = Path(os.path.expanduser(args[file]))  # noqa: PTH111 - Path's raises on ~nobody
        if play.imported is None and os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
            raise Refusal(f"{path} is not a file: name a CSV file{' or a map' if maps else ''}.")
        if maps and _is_map(path.name):
            maps.run(play, path, args)
        else:
            import_roster(play, path)

    return topic


def from_shell(path: Path, square: str | None) -> tuple[str, Callable[[Play], None]]:
    """Return the line to log and what to run. The path may hold what no typed line could."""
    options = "" if square is None else f" square {square}"
    line = f"import {path.name}{options}"
    if not _is_map(path.name):
        if options:
            raise Refusal(_NOT_A_MAP)
        return line, partial(import_roster, path=path)

    def import_map(play: Play) -> None:
        verb, reader = language_of(play.state.system).verbs["import"], Reader(play, options)
        if not verb.options:
            raise _no_maps()
        reader.verb = verb.name
        try:
            args = read_args(reader, (), verb.options)
        except Unfinished:
            raise Refusal('--square needs a size, such as "5 ft".') from None
        args.add(verb.slots[0], str(path))
        play.meant = [line]
        carry_out(play, (verb, args))

    return line, import_map
