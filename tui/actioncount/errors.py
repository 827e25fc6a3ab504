"""The ways in which something is turned down."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Refusal(Exception):
    """Bad input. The message says what is wrong and how to put it right; nothing has changed."""


class SaveError(Refusal):
    """A campaign's files could not be read or written. The message names the file."""


class Lacking(Refusal):
    """A figure is missing that one command would supply, so a screen can ask for it and carry on.

    That command is `fix`, and then for each of `asks` (a label, and a keyword or "") the keyword
    and the answer. With no `fix`, the answers are added to the refused line itself. Each of
    `ways_round` is an option with which the line does without the figure. `choices` are the names
    that would serve as an answer.
    """

    def __init__(
        self,
        what: str,
        advice: str,
        fix: str,
        asks: Mapping[str, str],
        *,
        ways_round: Sequence[str] = (),
        choices: Sequence[str] = (),
        note: str = "",
    ) -> None:
        super().__init__(f"{what}: {advice}")
        self.what, self.fix, self.asks = f"{what}.", fix, asks
        self.ways_round, self.choices, self.note = ways_round, choices, note


class Interruption(NamedTuple):
    """Why a command that moves the clock stopped part-way, and the line that does the rest."""

    lacking: Lacking
    rest: str


class BadDice(Refusal):
    """Typed dice that can't be right. The message tells of nothing else: a player may read it."""
