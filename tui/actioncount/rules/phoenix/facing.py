"""What a figure can see and shoot at without turning, and what turning costs (table 7B)."""

import math

from actioncount.rules.phoenix.catalog import ACTION
from actioncount.rules.tables import Book

FIELD_OF_FIRE = 60
FREE_TURN = 60
"""Degrees, with each hex moved."""
_TURN = "turn 60-120 deg"
_DEGREES_IN_TURN = 120


def turning_cost(book: Book, degrees: int) -> int:
    return math.ceil(max(0, degrees) / _DEGREES_IN_TURN) * book[ACTION][_TURN].whole("actions")
