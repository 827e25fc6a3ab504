"""What it costs to change posture (table 7B)."""

from actioncount.rules.phoenix.catalog import ACTION, SIZE
from actioncount.rules.phoenix.sight import STANDING
from actioncount.rules.tables import Book, Row


def height_of(book: Book, posture: str) -> str:
    return book[SIZE][posture].cells["height"] or STANDING


def is_prone(book: Book, posture: str) -> bool:
    return height_of(book, posture) == "prone"


def change_of_height(book: Book, before: str, after: str) -> Row | None:
    rows = (r for r in book[ACTION] if (r.cells["before"], r.cells["after"]) == (before, after))
    return next(rows, None)


def cost_of_change(book: Book, before: str, after: str) -> int:
    """Postures of one height, such as standing and a low crouch, are free to change between."""
    was, now = height_of(book, before), height_of(book, after)
    row = None if was == now else change_of_height(book, was, now)
    return row.whole("actions") if row else 0
