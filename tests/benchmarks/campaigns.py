"""Campaigns of any length, made by playing seeded fights through the command language."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from actioncount import session

CACHE = Path(".bench")
_FIGHT_LENGTH = 400
PARTY = ("Josey", "Donovan", "Mara", "Okafor")


def must(game, script):
    for line in filter(str.strip, script.splitlines()):
        result = game.execute(line)
        assert result.ok, (line, result.text)
    return result


def fight(name, characters):
    """Four raiders against the rest: tasks, three attempts and a noise, all long-running."""
    guards = characters - len(PARTY)
    return [
        f"scene {name}",
        "light half moon",
        f"add Guard x{guards} green perception 2 observation 2 hlt 10 at hut",
        "arm guards akm",
        "set party at ridge",
        "target Truck kind vehicle size 4 at road",
        "range ridge road 200",
        "range ridge hut 60",
        "watch donovan, okafor truck until positive",
        "study mara truck until positive",
        "do josey cut fence 900",
        "do guard1-4 patrol 700",
        "noise josey footsteps every phase for guard5-8",
    ]


def _move(random, characters):
    who, guard = random.choice(PARTY), f"guard{random.randint(1, characters - len(PARTY))}"
    moves = {
        "next": 45,
        f"check {who} stealth {random.choice(('easy', 'difficult', '+2'))}": 20,
        f"spot {guard} {who}": 6,
        f"oppose {who} stealth vs {guard} perception": 5,
        f"do {guard} open door": 8,
        f"watch {who} truck until positive": 4,
        f"effect {who} winded -2 for 1 phase": 3,
        f"noise {who} twig snapping for guard1-8": 2,
        f"note Round {random.randrange(10**6)}: the dog stirs": 3,
        f"say Something moves near {random.randrange(10**6)}": 2,
        "undo": 2,
    }
    return random.choices(list(moves), list(moves.values()))[0]


def moves(characters, seed=7):
    """Yield a fight's usual commands for ever, but for undos."""
    random = Random(seed)
    while True:
        if (line := _move(random, characters)) != "undo":
            yield line


def play_until(game, entries, lines):
    while game.store.seq < entries:
        room = entries - game.store.seq
        game.execute_some(next(lines) for _ in range(room))


def endless(characters, seed=7):
    random = Random(seed)
    for name, actions in zip(PARTY, (6, 4, 7, 5), strict=True):
        yield f"add {name} pc ca {actions} int 12 wil 12 stealth 4 vehicle identification 3"
    yield "note The password is xylophone"
    for number in range(1, 10**9):
        yield from fight(f"Fight{number}", characters)
        yield "next"  # So that an undo never takes back part of the set-up.
        yield from ["note Ready"] * 3
        yield from (_move(random, characters) for _ in range(_FIGHT_LENGTH))


def folder_of(entries, characters):
    """Return the cached campaign. Whatever its length, it ends in the same fresh fight."""
    folder = CACHE.absolute() / f"{entries}x{characters}"
    if not folder.exists():
        print(f"Generating {entries:,} entries with {characters} characters...", flush=True)
        draft = folder.with_name("draft")
        shutil.rmtree(draft, ignore_errors=True)
        session.create(draft, "phoenix")
        game, last = session.Session(draft, seed=1), fight("Tonight", characters)
        play_until(game, entries - len(last), endless(characters))
        assert all(game.execute(line).ok for line in last)
        draft.rename(folder)
    return folder


@contextmanager
def linked_copy(source):
    """Yield a copy that may be played. A save's files are replaced, never rewritten: links do."""
    with TemporaryDirectory(dir=CACHE) as scratch:
        copy = Path(scratch).absolute() / "bench"
        shutil.copytree(source, copy, copy_function=lambda a, b: Path(b).hardlink_to(a))
        yield copy


@contextmanager
def scratch_copy(entries, characters):
    with linked_copy(folder_of(entries, characters)) as copy:
        session.Session(copy).execute("lift party")  # Effects follow them from the fight before.
        yield copy
