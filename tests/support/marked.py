"""Random campaigns in which every hidden thing bears a marker word of its own.

`Marked` also works out who may know which marker. It goes by the rules and by the referee's dice
alone, and never looks at an audience or at the filter.
"""

import re
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import product
from string import ascii_lowercase

from hypothesis import strategies as st

from actioncount.errors import Refusal
from actioncount.seat import Seat
from tests.support.table import Table

PLAYERS = ("Ann", "Bea")
# Besides the words: the one range, and the one amount of damage that enemies are given.
MARKER = re.compile(r"zq[a-z]+|7\.37|7,?919", re.IGNORECASE)
TIERS = ("unknown", "basic", "definite", "positive")

_COMMON = """
    note {new}
    note {pc}: {new}
    say {new}
    tell {pc} {new}
    reveal {foe}
    rename {foe} {new}
    rename scene {new}
    effect {pc} {new} -1
    effect {foe} {new} +2
    lift {pc}
    do {foe} {new} 2
    do {pc} dig 2
    stop {pc}
    down {foe}
    up {foe}
    remove {foe}
    check {foe} {skill}
    check {pc} stealth
    check {pc} stealth secret
    oppose {pc} stealth vs {foe} {skill}
    oppose {foe} {skill} vs {pc} stealth secret
    oppose {pc} stealth vs {foe} {skill} every turn
    check {foe} {skill} every turn
    seat {pc}
    seat {pc}
    next
    next
    next 3
    next event
    undo
    undo
    redo
    scene {new}
"""
_OWN = {
    "phoenix": """
        spot {pc} {foe}
        spot {pc} {foe} secret
        spot {foe} {pc}
        watch {pc} {foe} +{n} until positive
        watch {pc} {foe} +{n} roll {n}
        watch {pc} {foe} +{n} secret roll {n}
        study {pc} {foe} +{n} until definite
        study {pc} {foe} +{n} secret
        study {foe} {pc}
        share {pc} {foe}
        share {pc} {foe}
        share {foe} {pc}
        distract {pc}
        describe {foe} {tier} {new}
        noise {foe} {sound} every count
        noise {pc} {sound}
        noise {place} {sound} for {pc}
        move {pc} 1 toward {place}
        shoot {pc} {foe} aim 2 +{n}
        shoot {pc} {foe} aim 1 secret
        shoot {foe} {pc} aim 1 +{n}
        burst {foe} {pc} aim 2
        wound {foe} 7919
        wound {pc} 3
        aid {foe}
        set {pc} own dice
    """,
    "target12": """
        check {pc} stealth unsure
        check {pc} stealth help actor average takes 1 unsure
        check {pc} stealth takes 1 secret
        check {foe} {skill} unsure
        check {foe} {skill} takes 1
        oppose {foe} {skill} vs {pc} actor handicap 2
        oppose {pc} stealth help actor vs {foe} {skill} unsure
        reveal {pc}
    """,
}


def steps(system):
    """A step is a line with blanks, and the numbers that choose how they are filled."""
    lines = [line.strip() for line in (_COMMON + _OWN[system]).splitlines() if line.strip()]
    step = st.tuples(st.sampled_from(lines), st.integers(0, 1), st.integers(0, 29))
    return st.lists(step, min_size=30, max_size=45)


def markers_in(text):
    return {marker.lower() for marker in MARKER.findall(text)}


@dataclass
class _Foe:
    name: str
    side: str
    looks: str = ""
    kind: str = ""
    descriptions: dict = field(default_factory=dict)
    known: dict = field(default_factory=dict)
    """Each player's best tier, as an index."""

    def learn(self, players, tier):
        for player in players:
            self.known[player] = max(tier, self.known.get(player, 0))

    def shown_at(self, tier):
        shown = {self.descriptions.get(reached) for reached in TIERS[: tier + 1]}
        shown |= {self.looks or self.side} if tier else set()
        shown |= {self.kind} if tier >= TIERS.index("definite") else set()
        return shown | ({self.name, self.side} if TIERS[tier] == "positive" else set())


@dataclass
class _Facts:
    foes: list = field(default_factory=list)
    place: str = ""
    allowed: dict = field(default_factory=lambda: defaultdict(set))
    spoken: dict = field(default_factory=lambda: defaultdict(set))


class Marked:
    def __init__(self, folder, system):
        self.table, self.system, self.facts = Table.new(folder, system), system, _Facts()
        self.script, self._past, self._future = [], [], []
        self._words = (f"zq{''.join(letters)}x" for letters in product(ascii_lowercase, repeat=2))
        self.skill, self.sound, self.weapon = self._new(), self._new(), self._new()
        if system == "phoenix":
            party = "ca 6 int 12 wil 12 hlt 12 gun combat 5 observation 9 perception 9 stealth 4"
            self._set_up(f"define sound {self.sound} 60", f"define weapon {self.weapon} like uzi")
        else:
            party = "w 40 d 30 i 20 e 35 em 25 stealth 4 actor 3"
            self._set_up("rule b on", "rule f on")
        self._set_up(*(f"add {player} pc {party}" for player in PLAYERS), f"scene {self._new()}")
        self._populate()
        self.seats = {who: Seat(folder, who) for who in (*PLAYERS, "party")}

    def allowed(self, who):
        known = self.facts.allowed
        return known[who] if who in PLAYERS else known["Ann"] & known["Bea"]

    def _new(self):
        return next(self._words)

    def _set_up(self, *lines):
        """Run lines that must succeed, and that undo is never to reach."""
        self.script += lines
        self._past, self._future = [], []
        for result in self._results(lines):
            assert result.ok, result.text

    def _results(self, lines):
        remaining, results = iter(lines), []
        while len(results) < len(lines):
            results += self.table.session.execute_some(remaining)
        return results

    def _populate(self):
        foes = self.facts.foes = [_Foe(self._new(), self._new()) for _ in range(3)]
        lines = [f"add {foe.name} side {foe.side} {self.skill} 3" for foe in foes]
        if self.system == "phoenix":
            place, camp, thing = self._new(), self._new(), foes[2]
            self.facts.place, foes[1].looks, thing.kind = place, self._new(), self._new()
            lines[2] = f"target {thing.name} side {thing.side} kind {thing.kind} at {place}"
            lines += [f"set party at {camp}", f"range {camp} {place} 7.37", "arm party akm"]
            for foe in foes[:2]:
                lines += [f"set {foe.name} ca 4 wil 9 hlt 9 gun combat 3 at {place}"]
                lines += [f"arm {foe.name} {self.weapon}"]
            lines += [f"set {foes[1].name} looks {foes[1].looks}"]
            for foe, tier in [*product(foes[1:], TIERS), (foes[0], "definite")]:
                foe.descriptions[tier] = self._new()
                lines += [f"describe {foe.name} {tier} {foe.descriptions[tier]}"]
        self._set_up(*lines)

    def play(self, template, player, number):
        """Try one step. Many are refused, as a referee's slips are."""
        verb, session = template.split()[0], self.table.session
        if (verb == "undo" and not self._past) or (verb == "redo" and not self._future):
            return
        pc, foe, new = PLAYERS[player], self.facts.foes[number % 3], self._new()
        tier, before, seq = TIERS[number % 4], deepcopy(self.facts), session.store.seq
        blanks = {"skill": self.skill, "sound": self.sound, "place": self.facts.place}
        line = template.format(pc=pc, foe=foe.name, new=new, n=number, tier=tier, **blanks)
        if verb == "seat":
            with suppress(Refusal):
                self.seats[pc].roll(f"{number}" if self.system == "phoenix" else "1 2 3")
            session.refresh()
        else:
            session.execute(line)
        if session.store.seq == seq:
            return
        self.script.append(line)
        if verb in ("undo", "redo"):
            source, sink = (self._past, self._future)[:: 1 if verb == "undo" else -1]
            sink.append(self.facts)
            self.facts = source.pop()
            return
        self._past.append(before)
        self._future.clear()
        self._learn_from_line(template, pc, foe, new, tier)
        self._learn_from_dice(session.store.entry(session.store.seq).rolls)
        for each, who in product(self.facts.foes, PLAYERS):
            if who in each.known:
                self.facts.allowed[who] |= each.shown_at(each.known[who])
        if verb == "scene":
            self._populate()

    def _learn_from_line(self, template, pc, foe, new, tier):
        match template.split():
            case ["say" | "tell" as verb, *_]:
                for who in PLAYERS if verb == "say" else [pc]:
                    self.facts.allowed[who].add(new)
                    self.facts.spoken[who].add(new)
            case ["reveal", "{foe}"]:
                foe.learn(PLAYERS, TIERS.index("positive"))
            case ["share", "{pc}", _]:
                foe.learn(PLAYERS, foe.known[pc])
            case ["watch" | "study" | "shoot", "{pc}", *rest] if "secret" not in rest:
                foe.learn([pc], 0)
            case ["rename", "{foe}", _]:
                foe.name = new
            case ["describe", *_]:
                foe.descriptions[tier] = new

    def _learn_from_dice(self, rolls):
        foes = {foe.name: foe for foe in self.facts.foes}
        for roll in rolls:
            if roll.who in PLAYERS and roll.kind in ("spot", "identify") and roll.success:
                tier = min(3, 1 + roll.margin // 25) if roll.kind == "identify" else 0
                foes[roll.target].learn([roll.who], tier)
