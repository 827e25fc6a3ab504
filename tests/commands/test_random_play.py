"""Random play with every verb: undo, redo, `amend` and reopening must all agree with it."""

import shutil
from collections import Counter
from random import Random

import pytest

from actioncount.commands.parser.language import language_of
from actioncount.seat import Seat
from actioncount.storage import store
from tests.storage.helpers import open_in_stock_tinydb
from tests.support.expect import noting
from tests.support.lines import Lines, verb_of, write_files
from tests.support.stage import STAGES, set_stage
from tests.support.table import Table, cli

MOST_CAMPAIGNS = 120
VERBS_IN_ROUND = 8
TRIES_AT_A_VERB = 25
AT_THE_SHED = """
    add Wren pc ca 5 wil 12 hlt 12 gun combat 4 stealth 4 akm at 29,21 facing east
    add Ivo pc ca 4 wil 10 hlt 10 combat knife at 33,22 facing west own dice
    give wren, ivo m67 x3, uzi, combat knife
    set herders wil 10 hlt 10 akm
    set party own orders
    next
"""


class Game:
    """Keeps the states that `undo` and `redo` should lead to, without looking at the log."""

    def __init__(self, folder, system, seed):
        self.table, self.random = set_stage(Table.new(folder, system, seed), system), Random(seed)
        if system == "phoenix":
            self.table.run(AT_THE_SHED)
        self.lines = Lines(system, self.random)
        self.done, self.undone = [self.table.state], []
        self.accepted = Counter()

    def play(self, line):
        result = self.table.session.execute(line)
        assert result.saved and "patches" not in result.text, result.text
        if result.ok:
            self.accepted[verb_of(line)] += 1
        if result.entry:
            self.done.append(self.table.state)
            self.undone.clear()
        assert self.table.state == self.done[-1]
        return result

    def use(self, verb):
        for _ in range(TRIES_AT_A_VERB):
            line = self.lines.with_verb(verb, self.table.session.world)
            if self.random.random() < 0.3:  # An odd line that is understood must run again too.
                first, _, rest = line.partition(" ")
                line = f"{first} {self.lines.mangled(rest)}"
            if self.play(line).ok:
                return

    def retrace(self, verb, steps):
        source, sink = (self.done, self.undone) if verb == "undo" else (self.undone, self.done)
        if steps := min(steps, len(source) - (verb == "undo")):
            self.table.run(f"{verb} {steps}")
            self.accepted[verb] += 1
            sink += [source.pop() for _ in range(steps)]
            assert self.table.state == self.done[-1]

    def reopen(self):
        self.table = Table(self.table.folder, self.random.random())
        assert self.table.state == self.done[-1]
        if players := self.table.session.world.players:
            name = self.random.choice(players).name
            assert Seat(self.table.folder, name).view().seat == name

    def latest_numbers(self):
        listed = self.table.session.execute("amend")
        return [int(line.split()[0]) for line in listed.lines] if listed.ok else []

    def amend(self, line):
        if numbers := self.latest_numbers():
            self.play(f"amend {self.random.choice(numbers)} {line}")

    def amend_to_no_effect(self, verbs):
        """Put one note for another: what follows runs again, and must come to the same."""
        number = self.play("note One").entry.seq
        for verb in verbs:
            self.use(verb)
        if number in self.latest_numbers():
            result = self.play(f"amend {number} note Another")
            assert result.ok, result.text
            assert self.done[-1] == self.done[-2]
            assert result.fields["changed"] == [number], result.text


def play_at_random(game, wanted):
    """Use the verbs that are still `wanted`, while the stage is fresh; and then every verb."""
    pick, verbs = game.random.choice, game.lines.verbs
    game.random.shuffle(verbs)
    verbs = [verb for verb in verbs if verb in wanted] + verbs
    for start in range(0, len(verbs), VERBS_IN_ROUND):
        game.amend_to_no_effect([*verbs[start : start + VERBS_IN_ROUND], "next", "roll", "next"])
        game.amend(pick(["drop", game.lines.sound()]))
        game.retrace("undo", pick([0, 0, 1, 3]))
        game.reopen()
        game.retrace("redo", pick([0, 1, 3, 3]))
    game.retrace("undo", len(game.done))
    game.reopen()
    game.retrace("redo", len(game.undone))
    open_in_stock_tinydb(game.table.folder)
    assert cli("export", game.table.folder, "--format", "html").exit_code == 0


@pytest.mark.parametrize("system", STAGES)
def test_every_verb_in_random_play(system, saves, tmp_path, size, no_syncing, monkeypatch):
    monkeypatch.setattr(store, "SEGMENT_ENTRIES", 40)
    monkeypatch.chdir(write_files(tmp_path))
    language = language_of(system)
    verbs = {*language.verbs, *(f"order {verb}" for verb in language.seated.verbs)} - {"order"}
    assert verbs - {*Lines(system, None).verbs} == {"undo", "redo", "amend"}, "a verb has no lines"
    accepted = Counter()
    for seed in range(MOST_CAMPAIGNS):
        if not (wanted := verbs - accepted.keys()) and seed >= size(3, MOST_CAMPAIGNS):
            break
        game = Game(saves / "game", system, seed)
        with noting(f"seed {seed}"):
            play_at_random(game, wanted if seed else ())
        accepted += game.accepted
        shutil.rmtree(game.table.folder)
    print("Lines accepted:", accepted.total(), "Fewest:", accepted.most_common()[-5:])
    assert verbs - accepted.keys() == set(), "no line for these verbs was ever accepted"
