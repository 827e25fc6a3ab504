"""A cursor over a line's words, which remembers what it was looking for at each one."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from actioncount.campaign.entry import Named
from actioncount.campaign.play import World
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.words import Fit, Word, best_fits, split, words_of
from actioncount.errors import Refusal
from actioncount.geometry.hexes import Hex
from actioncount.rules.cells import is_number, read_decimal, read_whole
from actioncount.text import fold, listing, nearest

T = TypeVar("T")

_LONGEST_PHRASE = 12
_PASSED_OVER = ("the", "a", "an", "at", "in", "on", "to", "from", "with")
MOST_PASSED_OVER = 2
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")


class Unfinished(Refusal):
    """The line stopped where the verb wanted more."""

    def __init__(self, wanted: str) -> None:
        super().__init__(wanted)
        self.wanted = wanted


class Reader:
    args: Args
    """What has been read so far, for a slot that depends on an earlier one."""

    def __init__(self, world: World, line: str) -> None:
        self.world, self.line = world, line
        self.words = split(line)
        self.index = 0
        self.verb = ""
        self.leads: Mapping[str, Any] = {}
        """The phrases that begin the verb's options."""
        self.offers: list[tuple[int, Iterable[str]]] = []
        """What could have stood at each word, for completion."""
        self.worked_out: dict[object, Any] = {}
        """For slots to keep what they would otherwise each build from the same world."""
        self.hexes: list[Hex] = []
        """Those that the line has named so far, for drawing on the map."""
        self._meanings: list[tuple[int, int, str | Named]] = []

    def record(self, first: int, meaning: str | Named) -> None:
        """Note what the words from index `first` up to here meant, for when they are run again."""
        at = self.words[first].start if first < len(self.words) else len(self.line)
        end = self.words[self.index - 1].end if self.index > first else at
        self._meanings[:] = [each for each in self._meanings if each[1] <= at]
        self._meanings.append((at, end, meaning))

    def meant(self) -> list[str | Named]:
        """Return the line in pieces, with each recorded meaning in the place of its words."""
        pieces: list[str | Named] = [""]
        position = 0
        for start, end, meaning in (*self._meanings, (len(self.line), len(self.line), "")):
            # A meaning that stands for no words, as whose a bare `roll` is, needs its own spaces.
            after = " " if start == end else ""
            before = after if self.line[:start][-1:].strip() else ""
            for piece in (self.line[position:start], before, meaning, after):
                if isinstance(piece, str) and isinstance(pieces[-1], str):
                    pieces[-1] += piece
                else:
                    pieces.append(piece)
            position = end
        last = pieces.pop()
        return list(filter(None, [*pieces, last.rstrip() if isinstance(last, str) else last]))

    def up_to(self, end: int) -> "Reader":
        """Return a reader at the same word, whose line stops at that letter."""
        head = Reader(self.world, self.line[:end])
        head.index, head.verb, head._meanings = self.index, self.verb, self._meanings
        return head

    @property
    def done(self) -> bool:
        return self.index >= len(self.words)

    def peek(self, ahead: int = 0) -> str:
        """Return a coming word, folded; a quoted word keeps a quote, so it is never a keyword."""
        if self.index + ahead >= len(self.words):
            return ""
        word = self.words[self.index + ahead]
        return f'"{fold(word.text)}' if word.quoted else fold(word.text)

    def at_number(self, ahead: int = 0) -> bool:
        return is_number(self.peek(ahead).replace(",", ""))

    def at_signed_number(self, ahead: int = 0) -> bool:
        return self.peek(ahead)[:1] in "+-" and self.at_number(ahead)

    def at_lead(self, ahead: int = 0) -> bool:
        """Say whether an option's phrase, spelled out, starts there."""
        if self.peek(ahead).startswith('"'):
            return False
        return best_fits(self.phrase_at(self.index + ahead)[0], self.leads)[0].exact

    def at_small_word(self, ahead: int = 0) -> bool:
        """Say whether a word such as "at" or "the" comes there, and more after it."""
        return self.peek(ahead) in _PASSED_OVER and bool(self.peek(ahead + 1))

    def words_fitting(self, phrases: Iterable[str], ahead: int = 0) -> int:
        """Count the words from there that one of the phrases, even shortened, would take."""
        typed, tokens = self.phrase_at(self.index + ahead)
        return len(set(tokens[: best_fits(typed, phrases)[0].length]))

    def skip(self, *words: str) -> bool:
        found = self.peek() in words
        self.index += found
        return found

    def skip_name(self, name: str) -> None:
        """Pass over a name if it comes next, spelled out. It is not offered for completion."""
        self.match("a name", {name: True}, exact=True)
        self.offers.pop()

    def take(self, what: str) -> Word:
        if self.done:
            raise Unfinished(what)
        word = self.words[self.index]
        if word.unclosed:
            raise Refusal(f'The quote before {word.text.strip() or "the end"} is open: add a ".')
        self.index += 1
        return word

    def _number(self, what: str) -> str:
        text = self.take(what).text
        return text.replace(",", "") if _THOUSANDS.fullmatch(text) else text

    def whole(self, what: str, low: int, high: int) -> int:
        return read_whole(self._number(what), what[0].upper() + what[1:], low, high)

    def decimal(self, what: str, low: float, high: float) -> float:
        return read_decimal(self._number(what), what[0].upper() + what[1:], low, high)

    def text(self, what: str, count: int | None = None) -> str:
        """Return the next words as they were typed; by default the rest of the line."""
        words = self.words[self.index :][:count]
        if not words or not any(word.text.strip() for word in words):
            raise Unfinished(what)
        self.index += len(words)
        if len(words) == 1 and words[0].quoted and not words[0].unclosed:
            return words[0].text.strip()
        return self.line[words[0].start : None if count is None else words[-1].end].strip()

    def said_since(self, start: int) -> str:
        """Return the words from index `start` up to here, with any name in them spelled out."""
        said, position = "", self.words[start].start
        for at, end, meaning in self._meanings:
            if at >= position and isinstance(meaning, Named):
                said, position = said + self.line[position:at] + meaning.name, end
        return said + self.line[position : self.words[self.index - 1].end]

    def count_until(self, stop: Callable[[int], bool]) -> int:
        """Count the words before one where `stop` holds.

        It always includes the first word; a quoted phrase is taken alone.
        """
        left = len(self.words) - self.index
        if self.peek().startswith('"'):
            return 1
        return next((ahead for ahead in range(1, left) if stop(ahead)), left)

    def phrase_at(self, index: int) -> tuple[list[str], list[int]]:
        """Return the words that might make a phrase, and the token that each came from."""
        typed: list[str] = []
        tokens: list[int] = []
        for position, word in enumerate(self.words[index : index + _LONGEST_PHRASE], index):
            if word.quoted and position > index:
                break
            parts = words_of(word.text)
            typed += parts
            tokens += [position] * len(parts)
            if word.quoted:
                break
        return typed, tokens

    def match(
        self, what: str, *tiers: Mapping[str, T], exact: bool = False, skip: int = 0
    ) -> T | None:
        """Consume the best-fitting phrase, if any. Between equal fits, the earlier tier wins."""
        self.offers += [(self.index, tier) for tier in tiers]
        typed, tokens = self.phrase_at(self.index)
        best, values = Fit(0, False), {}
        for tier in tiers:
            fit, phrases = best_fits(typed, tier, skip)
            if fit > best:
                best, values = fit, {phrase: tier[phrase] for phrase in phrases}
        last = tokens[best.length - 1] if values else -1
        splits_a_token = tokens[best.length : best.length + 1] == [last]
        if not values or splits_a_token or (exact and not best.exact):
            return None
        said = self.line[self.words[self.index].start : self.words[last].end]
        spelled = [
            value for phrase, value in values.items() if fold(phrase) == fold(said.strip('"“”'))
        ]
        first = next(iter(spelled or values.values()))
        if not spelled and any(value != first for value in values.values()):
            raise Refusal(f"'{said}' could be {listing(values, 'or', most=8)}: type more of it.")
        self.index = last
        self.take(what)
        return first

    def pick(self, what: str, *tiers: Mapping[str, T], advice: str = "") -> T:
        """As `match`, also by a phrase's later words (a surname), and refusing if none fits."""
        start = self.index
        while True:
            for skip in range(3):
                if (found := self.match(what, *tiers, skip=skip)) is not None:
                    return found
            if self.index == start + MOST_PASSED_OVER or not self.at_small_word():
                raise self.unknown(what, [phrase for tier in tiers for phrase in tier], advice)
            self.index += 1

    def unknown(self, what: str, known: list[str], advice: str = "") -> Refusal:
        word = self.take(what).text
        guess = nearest(word, known) or nearest(f"{word} {self.peek()}", known, 0.8)
        if guess:
            advice = f"did you mean {guess}?"
        elif not advice:
            advice = f"try {listing(known, 'or', most=6)}." if known else "there is none yet."
        return Refusal(f"'{word[:40]}' is not {what}: {advice}")
