"""What it costs to change posture (table 7B)."""

from actioncount.rules.phoenix.catalog import ACTION, SIZE
from actioncount.rules.phoenix.sight import STANDING
from actioncount.rules.tables import Book


def height_of(book: Book, posture: str) -> str:
    return book[SIZE][posture].cells["height"] or STANDING


def is_prone(book: Book, posture: str) -> bool:
    return height_of(book, posture) == "prone"


def cost_of_change(book: Book, before: str, after: str) -> int:
    """Postures of one height, such as standing and a low crouch, are free to change between."""
    heights = (height_of(book, before), height_of(book, after))
    rows = (row for row in book[ACTION] if (row.cells["before"], row.cells["after"]) == heights)
    return 0 if heights[0] == heights[1] else next((row.whole("actions") for row in rows), 0)
