"""The verb that writes the roster or a rule table to a spreadsheet."""

import os
from pathlib import Path

from actioncount.campaign.play import Play
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, anything_left, flag
from actioncount.commands.shared.files import writing
from actioncount.commands.shared.roster import ROSTER
from actioncount.commands.shared.tables import tables_by_name
from actioncount.errors import Refusal
from actioncount.text import listing, quoted

EXPORTING = Topic(ROSTER.name)
_ROSTER = "roster"


def _read_subject(reader: Reader) -> str:
    names = {_ROSTER: _ROSTER} | {n: t.name for n, t in tables_by_name(reader.world).items()}
    return reader.pick("a table, or roster", names, advice="`table` lists the tables.")


def _read_file_name(reader: Reader) -> str:
    reader.skip("to")
    name = reader.text("a file", reader.count_until(lambda ahead: reader.peek(ahead) == "replace"))
    if not name.lower().endswith(writing.ENDINGS):
        raise Refusal(f"End the file's name in {listing(writing.ENDINGS, 'or')}.")
    return name


_SUBJECT = Slot("TABLE|roster", _read_subject)
_FILE = Slot(
    "FILE",
    _read_file_name,
    f"{listing(writing.ENDINGS, 'or')}; by default a .csv named after it",
    fits=lambda reader: anything_left(reader) and reader.peek() != "replace",
)
_REPLACE = flag("replace", "write over a file that is there")


@EXPORTING.verb(
    "write",
    "Write a rule table or the roster to a spreadsheet, to edit and `import`",
    _SUBJECT,
    _FILE,
    options=[_REPLACE],
    examples=["write skill skills.xlsx", "write roster party.ods", "write roster replace"],
    question=True,
    previewed=False,
)
def _write(play: Play, args: Args) -> None:
    subject = args[_SUBJECT]
    name = args.get(_FILE) or f"{subject}.csv"
    path = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 - Path's raises on ~nobody
    if os.path.lexists(path) and not (_REPLACE in args and os.path.isfile(path)):  # noqa: PTH113
        raise Refusal(f"{path} is there already: pick another name, or add `replace` for a file.")
    table = tables_by_name(play).get(subject)
    rows = writing.table_rows(play, table) if table else writing.roster_rows(play)
    play.files[path] = writing.file_bytes(rows, path, subject)
    play.remarks.append(f"Wrote {path}. `import {quoted(name)}` reads it back.")
