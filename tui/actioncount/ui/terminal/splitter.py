"""Cutting the terminal's bytes into typed text, Esc, escape sequences and pastes.

Textual's parser takes Esc and a quick next key for Alt and that key, which loses the Esc. Here Esc
is a key of its own, unless what follows has the form of a real sequence.
"""

import codecs
import re
from collections.abc import Iterator
from enum import Enum, auto

from actioncount import limits

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"""\x1b(?:
        \[\[[A-E]                         # F1 to F5 on the Linux console
      | \[M...                            # the mouse, in its oldest encoding
      | \[\d+\$                           # shifted keys in rxvt
      | \[(?![\[M])[-0-?]*\$?[@-~]        # most keys, the mouse, and the terminal's reports
      | O[A-DFHMP-Sa-dj-y]                # F1 to F4, arrows and the keypad
    )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_UNFINISHED_SEQUENCE = re.compile(r"\x1b(?:O|\[(?:\[|M.{0,2}|[-0-?]{0,64}\$?))?", re.DOTALL)
_COULD_BE_TYPED = (_ESC, f"{_ESC}O")
# The rest of a sequence or a character can be this late on a poor connection.
_STRAGGLER_SECONDS = 1.0


class Kind(Enum):
    TEXT = auto()
    ESCAPE = auto()
    SEQUENCE = auto()
    PASTE = auto()


Piece = tuple[Kind, str]


class Splitter:
    """A byte that is not UTF-8 comes out as U+FFFD, which fields show and refuse to enter."""

    def __init__(self, escape_seconds: float) -> None:
        self._escape_seconds = escape_seconds
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = ""
        self._pasted: str | None = None

    @property
    def patience(self) -> float | None:
        """Seconds of silence after which to call `flush`, or None if there is no need."""
        if self._pasted is not None:
            return None
        if self._held in _COULD_BE_TYPED:
            return self._escape_seconds
        if self._held or self._decoder.getstate()[0]:
            return max(self._escape_seconds, _STRAGGLER_SECONDS)
        return None

    def feed(self, data: bytes) -> list[Piece]:
        """Return the pieces that are now whole, and hold back an unfinished one."""
        self._held += self._decoder.decode(data)
        return list(self._pieces(more_may_come=True))

    def flush(self) -> list[Piece]:
        """Return what was held back, as the keys that it must have been."""
        self._held += self._decoder.decode(b"", final=True)
        return list(self._pieces(more_may_come=False))

    def _take(self, end: int) -> str:
        taken, self._held = self._held[:end], self._held[end:]
        return taken

    def _pieces(self, more_may_come: bool) -> Iterator[Piece]:
        while self._held:
            if self._pasted is not None:
                text, ended, rest = self._held.partition(_PASTE_END)
                if not ended:
                    sure = self._take(-len(_PASTE_END))  # The tail may be half of the end mark.
                    if len(self._pasted) <= limits.PASTE_LENGTH:  # Any more is refused anyway.
                        self._pasted += sure
                    return
                yield Kind.PASTE, self._pasted + text
                self._pasted, self._held = None, rest
            elif not self._held.startswith(_ESC):
                yield Kind.TEXT, self._take(len(self._held.partition(_ESC)[0]))
            elif self._held.startswith(_PASTE_START):
                self._pasted, self._held = "", self._held.removeprefix(_PASTE_START)
            elif sequence := _SEQUENCE.match(self._held):
                yield Kind.SEQUENCE, self._take(sequence.end())
            elif more_may_come and _UNFINISHED_SEQUENCE.fullmatch(self._held):
                return
            else:
                yield Kind.ESCAPE, self._take(1)
