"""Target-12's tables, and what each of their cells may hold."""

from pathlib import Path

from actioncount.rules.cells import Cell, whole
from actioncount.rules.tables import Table
from actioncount.rules.target12 import formula

_DATA = Path(__file__).parent / "data"
_FORMULA = Cell(lambda text, _column: str(formula.parse(text)), many_words=True)

DIFFICULTY = Table("difficulty", "", "The total that a task needs", _DATA, whole(1, 99))
HELP = Table("help", "", "What a helping skill adds (Option C)", _DATA, whole(0, 99))
SKILL = Table(
    "skill",
    "",
    "Initial cost, cost per level and maximum level",
    _DATA,
    whole(0, 9999),
    {"max": _FORMULA},
)
BONUS = Table("bonus", "", "SB and StB", _DATA, whole(-99, 99), key=whole(0, 999))
TIME = Table("time", "", "How long a turn lasts, a second-hand figure", _DATA, whole(1, 3600))

TABLES = (DIFFICULTY, HELP, SKILL, BONUS, TIME)
TURN = "turn"
AVERAGE = "average"
