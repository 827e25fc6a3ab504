"""Working out the clicks that make a form say what a typed line says."""

import re
from typing import NamedTuple

from actioncount.commands.parser.args import Args
from actioncount.commands.parser.blanks import Blanks, joined
from actioncount.commands.parser.picks import ANOTHER, UP_TO, picks, starting_with
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import leads_of, read_option, read_slot
from actioncount.commands.parser.words import split, words_of
from actioncount.commands.shared.naming import RUN

_NUMBER = re.compile(r"[-+]?\d[\d,.:]*")


class Step(NamedTuple):
    field: str
    how: str
    """pick, tick, keypad or type"""
    what: str


def _parts(session, line):
    """Return a line's verb, and each slot that it fills with the words that fill it."""
    reader = Reader(session.world, line)
    verb = reader.match("a command", session.language.verbs)
    reader.verb, reader.args = verb.name, Args()
    reader.leads, parts = leads_of(verb.options, session.world), []
    for slot in verb.slots:
        start = reader.index
        read_slot(reader, reader.args, slot)
        if reader.index > start:
            parts.append((slot, reader.said_since(start)))
    while not reader.done:
        start, before = reader.index, reader.args.copy()
        assert read_option(reader, reader.args, verb.options, reader.leads)
        (slot,) = (o for o in verb.options if len(reader.args.all(o)) > len(before.all(o)))
        parts.append((slot, reader.said_since(start)))
    return verb, parts


class Plan:
    """`steps` fill the form of `verb`, which then shows `line`."""

    def __init__(self, session, typed):
        self.verb, parts = _parts(session, typed)
        self._blanks, self.steps = Blanks(session.world, self.verb, session.store), []
        self._in_full = {stat.key: stat.name for stat in session.world.ruleset.stats}
        for slot, text in parts:
            self._blank = next(blank for blank in self._blanks.all if blank.slot is slot)
            self._fill(text)
        self.line = self._blanks.line

    def _fill(self, text):
        if self._blank.flag:
            self._step("tick", "yes", self._blank.flag)
            return
        words = split(text.removeprefix(f"{self._blank.lead} "))
        while words:
            taken = self._click(words) or self._type(words)
            if words[taken - 1].comma and words[taken:] and self.steps[-1].how != "type":
                self._pick(ANOTHER)
            words = words[taken:]

    def _step(self, how, what, text):
        self.steps.append(Step(self._blank.label, how, what))
        self._blank.text = text

    def _offered(self):
        """Leave out the picks that would replace what the field already holds."""
        held = self._blank.text
        found = picks(self._blanks, self._blank)
        return {
            pick.label: pick.text
            for pick in found
            if pick.text.startswith(held.rstrip()) and pick.text != held
        }

    def _pick(self, label):
        if text := self._offered().get(label):
            self._step("pick", label, text)

    def _label_for(self, said):
        """Return the label that the words spell, or else the only one that they begin or end."""
        labels, words = list(self._offered()), words_of(said)
        same = (words, words_of(self._in_full.get(said, said)), words_of(said.removesuffix("s")))
        spelled = [label for label in labels if words_of(label) in same]
        ending = [label for label in labels if words_of(label)[-len(words) :] == words]
        whole_words = [x for x in starting_with(said, labels) if words_of(x)[: len(words)] == words]
        return next(iter(spelled or whole_words or ending), None)

    def _click(self, words):
        """Return how many of the words were clicked."""
        first = words[0].text
        if run := RUN.fullmatch(first):
            self._pick(self._label_for(run[1] + run[2]))
            self._pick(UP_TO)
            self._pick(self._label_for(run[1] + run[3]))
            return 1
        if _NUMBER.fullmatch(first.removeprefix("x")):
            self._step("keypad", first, joined(self._blank.text, first))
            return 1
        for length in range(len(words), 0, -1):
            if label := self._label_for(" ".join(word.text for word in words[:length])):
                self._pick(label)
                return length
        return 0

    def _type(self, words):
        word, held = words[0].text + "," * words[0].comma, self._blank.text
        keys = " " * bool(held and not held.endswith(" ")) + word
        self._step("type", keys, held + keys)
        return 1
