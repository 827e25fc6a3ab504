"""Files that are cut short, gone or wrong, and what `repair` makes of them."""

import pytest

from actioncount.session import Session
from tests.storage.helpers import commands, contents, editing
from tests.support.table import Table, cli

LINES = [
    *("add Mara pc ca 4", "add Guard ca 4", "scene Roof"),
    *(f"note {word}" for word in "abcdefgh"),
    *("undo", "set mara str 12"),
]


@pytest.fixture
def game(phoenix, short_segments):
    """Two segments, a paused scene, and three entries in the head."""
    phoenix.run("\n".join(LINES))
    return phoenix


@pytest.fixture
def head(game):
    return game.folder / "campaign.json"


def complaint(game):
    """Return what a writer is told, having checked that it touched nothing."""
    before = contents(game.folder)
    result = cli("run", "game", "-", input="note more\n")
    assert result.exit_code == 1 and result.stderr.count("\n") == 1
    assert not game.session.execute("note more").ok
    assert cli("new", "game").exit_code == 1
    assert contents(game.folder) == before
    return result.stderr


def repaired():
    result = cli("repair", "game")
    assert result.exit_code == 0, result.output
    return result.output


def mara(tables):
    return tables["state"]["1"]["figures"]["10000"]


@pytest.mark.parametrize(
    ("damage", "said", "kept"),
    [
        (lambda data: b"", "it is empty", 12),
        (lambda data: data[:40], "truncated", 12),
        (lambda data: data[:-40], "truncated", 13),
        (lambda data: bytes(len(data)), "malformed", 12),
        (lambda data: b"[]", "Expected `object`", 12),
        (lambda data: b"{}", 'no "campaign" table', 12),
        (lambda data: b'{"a":{"1":{"b":' + b"[" * 100_000, "damaged", 12),
        (lambda data: data.replace(b'"state":{', b'"state":{"x":{},'), "key", 13),
        (lambda data: data.replace(b'"side":"party"', b'"side":party'), "see line 10,", 13),
    ],
)
def test_a_head_that_is_not_a_save(game, head, damage, said, kept):
    head.write_bytes(broken := damage(head.read_bytes()))
    message = complaint(game)
    assert str(head) in message and said in message and "actioncount repair" in message
    assert f"The last command is now `{LINES[kept - 1]}`" in repaired()
    assert head.with_name("campaign.json.damaged").read_bytes() == broken
    game.run("note more")
    assert commands(game.folder) == [*LINES[:kept], "note more"]


@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("combat_actions", "four", "combat_actions"),
        ("skills", {"driving": 21}, "skills.driving"),
        ("skils", {}, "skils"),
        ("here", {"place": 7}, "here.place"),
        ("here", {"posture": "flying"}, "here.posture"),
    ],
)
def test_a_wrong_field_is_named_and_repair_loses_nothing(game, head, field, value, said):
    state = game.state
    with editing(head) as tables:
        mara(tables)[field] = value
    message = complaint(game)
    assert "(Mara)" in message and said in message
    repaired()
    assert Table(game.folder).state == state
    assert "`set mara str 12`" in game.run("undo")["text"]
    assert "`note g`" in game.run("undo")["text"]


def test_a_right_edit_is_taken_up_by_an_open_session(game, head):
    with editing(head) as tables:
        mara(tables)["skills"] = {"driving": 3}
    game.run("undo")
    assert Table(game.folder).show("mara")["skills"] == {"driving": 3}


@pytest.mark.parametrize("code", [b"\\u001b", b"\\u009b", b"\xc2\x9b", b"\x7f"])
def test_control_codes_in_a_save_are_dropped(game, head, code):
    head.write_bytes(head.read_bytes().replace(b'"Mara"', b'"Ma%bra"' % code))
    assert Table(game.folder).state.figures[10000].name == "Ma ra"


def test_a_missing_head(game, head):
    head.unlink()
    assert f"{head} is missing" in complaint(game)
    repaired()
    assert commands(game.folder) == LINES[:12]


def test_repair_falls_back_segment_by_segment_and_keeps_every_damaged_file(game):
    names = ("campaign.json", "campaign.previous.json", "log/000002.json")
    for name in names:
        (game.folder / name).write_text(f"was {name}")
    assert "000001.json, up to entry 5" in repaired()
    game.run("note more\n" * 7)
    assert commands(game.folder) == LINES[:5] + ["note more"] * 7
    for name in names:
        assert (game.folder / f"{name}.damaged").read_text() == f"was {name}"


def test_a_second_repair_keeps_the_first_damaged_file(game, head):
    for text in ("first", "second"):
        head.write_text(text)
        repaired()
    assert [path.read_text() for path in sorted(game.folder.glob("*.damaged*"))] == [
        "first",
        "second",
    ]


def test_repair_with_nothing_to_go_back_to(phoenix):
    (phoenix.folder / "campaign.json").write_text("{")
    result = cli("repair", "game")
    assert result.exit_code == 1 and "no earlier state" in result.stderr
    assert contents(phoenix.folder) == {"campaign.json": b"{"}


def test_repair_leaves_a_sound_campaign_alone(game):
    before = contents(game.folder)
    assert repaired() == f"{game.folder / 'campaign.json'} is sound.\n"
    assert contents(game.folder) == before


def test_a_newer_format_is_neither_opened_nor_repaired(game, head):
    with editing(head) as tables:
        tables["campaign"]["1"] |= {"format": 3, "novelty": True}
    assert "format 3" in complaint(game) and "upgrade" in complaint(game)
    before = contents(game.folder)
    assert "upgrade" in cli("repair", "game").stderr
    assert contents(game.folder) == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(path.read_bytes()[:200]),
        lambda path: path.write_bytes(path.with_name("000002.json").read_bytes()),
    ],
    ids=["missing", "truncated", "misplaced"],
)
def test_a_damaged_segment_does_not_stop_play(game, damage):
    damage(segment := game.folder / "log" / "000001.json")
    table = Table(game.folder)
    table.run("undo\n" * 6)
    assert str(segment) in table.refused("undo")
    table.run("note more\nscene Scene 1")
    log = cli("log", "game")
    assert log.exit_code == 1 and "entries 1 to 5" in log.stderr and "Note: more" in log.stdout
    before = contents(game.folder)
    assert "entries 1 to 5. Play goes on" in repaired()
    assert contents(game.folder) == before


@pytest.mark.parametrize("text", [None, "", '{"paused":{"1":{"scene":3}}}'])
def test_a_damaged_scene_does_not_stop_play_and_is_rebuilt(game, text):
    (scene,) = game.folder.glob("scenes/*.json")
    key = scene.stem
    sound = game.session.store.paused_scene(key)
    scene.unlink() if text is None else scene.write_text(text)
    message = game.refused("scene Scene 1")
    assert str(scene) in message and "actioncount repair" in message
    game.run("note more")
    assert "Rebuilt" in repaired()
    assert Session(game.folder).store.paused_scene(key) == sound
    assert text is None or scene.with_suffix(".json.damaged").read_text() == text
    game.run("scene Scene 1\nshow guard")


def test_a_scene_whose_segment_is_gone_too(game):
    next(game.folder.glob("scenes/*.json")).unlink()
    (game.folder / "log" / "000001.json").unlink()
    assert "only a backup can bring back the paused scene Scene 1" in repaired()
