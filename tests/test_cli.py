import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from actioncount.cli import printing
from actioncount.cli.main import main
from actioncount.storage import store
from tests.support.accounts import mode
from tests.support.player import completions
from tests.support.public_keys import KEY
from tests.support.table import Table, cli
from tests.support.terminal import ACTIONCOUNT


@pytest.fixture
def game(phoenix, tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    phoenix.run("add Mara pc stealth 4\nadd Guard\nsay Hush\nnote Ambush")
    return phoenix


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def error_of(*args, code=1):
    result = cli(*args)
    assert (result.exit_code, result.stdout) == (code, "")
    (line,) = result.stderr.splitlines()
    return line


def spawn(*args, **options):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    options = {"stdout": subprocess.PIPE, "env": env | options.pop("env", {})} | options
    return subprocess.run(
        [*ACTIONCOUNT, *args], stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, **options
    )


@pytest.mark.parametrize("command", main.commands)
def test_every_subcommand_is_listed_and_has_help(command):
    assert f"\n  {command} " in cli("--help").stdout
    result = cli(command, "-h")
    assert result.exit_code == 0
    assert main.commands[command].help.split()[0] in result.stdout
    assert "--saves DIR" in result.stdout


def test_version():
    assert ", version " in cli("--version").stdout


def test_new_then_list(saves):
    assert "No campaigns" in cli("list").stdout
    assert json.loads(cli("list", "--json").stdout) == []
    assert not saves.exists()
    assert cli("new", "Night Raid").stdout == f"Created {saves / 'Night Raid'}\n"
    made = json.loads(cli("new", "market", "--system", "TARGET12", "--json").stdout)
    assert made == {"name": "market", "system": "target12", "path": str(saves / "market")}
    os.utime(saves / "Night Raid" / "campaign.json", (0, 0))
    listed = json.loads(cli("list", "--json").stdout)
    assert [(each["name"], each["clock"]) for each in listed] == [
        ("market", [1]),
        ("Night Raid", [1, 1, 1]),
    ]
    assert "Scene 1, turn 1" in cli("list").stdout.splitlines()[0]


def test_a_damaged_campaign_is_listed_and_repaired(game):
    (game.folder / "campaign.json").write_text("{")
    assert "can't be opened" in cli("list").stdout
    assert "actioncount repair" in error_of("status", "game")
    assert cli("repair", "game").exit_code == 0
    assert "Hush" in cli("log", "game").stdout


def test_saves_goes_before_or_after_the_subcommand_and_beats_the_environment(saves, tmp_path):
    cli("--saves", tmp_path / "other", "new", "before")
    cli("new", "after", "--saves", tmp_path / "other")
    assert {path.name for path in (tmp_path / "other").iterdir()} == {"before", "after"}
    assert not saves.exists()


def test_a_campaign_is_named_in_any_case_or_by_its_path(game):
    ways = ("GAME", game.folder, "saves/game", "saves/game/campaign.json")
    assert {cli("log", way).stdout for way in ways} == {cli("log", "game").stdout}


def test_run_stops_at_a_refusal_unless_told_to_keep_going(game):
    Path("script").write_text("# a comment\n\nsay one\nfly\nsay two\n")
    stopped = cli("run", "game", "script")
    assert (stopped.exit_code, stopped.stdout) == (1, "To all: one\n")
    assert stopped.stderr.startswith("Line 4: ")
    carried = cli("run", "game", "script", "--keep-going", "--json")
    results = map(json.loads, carried.stdout.splitlines())
    assert [(each["line"], each["ok"]) for each in results] == [(3, True), (4, False), (5, True)]
    assert carried.exit_code == 1


def test_a_seed_repeats_the_dice(game):
    script = "check mara stealth\n" * 5
    runs = [cli("run", "game", "-", "--seed", seed, input=script).stdout for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_log_searches_and_prints_an_entry_to_a_line(game):
    assert cli("log", "game", "--search", "HUSH").stdout == "== Scene 1 ==\n1.1.1   To all: Hush\n"
    entries = map(json.loads, cli("log", "game", "--json").stdout.splitlines())
    assert [entry["seq"] for entry in entries] == [1, 2, 3, 4]


def test_a_roster_goes_out_and_comes_back(game, saves):
    assert cli("roster", "game", "-o", "out.csv").exit_code == 0
    cli("new", "copy")
    assert json.loads(cli("import", "copy", "out.csv", "--json").stdout)["ok"]
    assert Table(saves / "copy").show("mara")["skills"] == {"stealth": 4}
    assert cli("roster", "copy").stdout == cli("roster", "game").stdout


def test_reading_never_writes(game):
    before = files_in(game.folder)
    for command in ("status", "log", "export", "roster"):
        assert cli(command, "game").exit_code == 0
    assert files_in(game.folder) == before


@pytest.mark.parametrize(
    ("args", "says", "code"),
    [
        ("status gam", "did you mean game?", 1),
        ("play nothing", "There is no campaign", 1),
        ("run nothing -", "There is no campaign", 1),
        ("log ./nowhere", "no campaign at", 1),
        ("new GAME", "exists already", 1),
        ("new ../up", "can't start with", 1),
        ("new x --saves /dev/null/saves", "Can't create", 1),
        ("log game --as guard", "the party is Mara", 1),
        ("import game missing.csv", "Can't read missing.csv", 1),
        ("invite game mara missing.pub", "Can't read missing.pub", 1),
        ("invite game mara key.pub --file keys", "goes with --install", 2),
        ("uninvite", "NAME or --key", 2),
        ("uninvite game --key key.pub", "NAME or --key", 2),
        ("uninvite game", "has no seat in", 1),
        ("export game -o missing/log.md", "Can't write missing/log.md", 1),
        ("export game -o saves", "is a directory", 2),
        ("export game --format pdf", "'pdf' is not one of", 2),
        ("run game missing.txt", "No such file", 2),
        ("status", "Missing argument 'NAME'", 2),
        ("statsu", "No such command", 2),
        ("--colour", "No such option", 2),
    ],
)
def test_an_error_is_one_line_and_changes_nothing(game, tmp_path, args, says, code):
    before = files_in(tmp_path)
    assert says in error_of(*args.split(), code=code)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("args", ["", "demo", "play game", "review game", "join game --as mara"])
def test_a_screen_refuses_without_a_terminal(game, saves, args):
    assert "needs a terminal" in error_of(*args.split())
    assert [path.name for path in saves.iterdir()] == ["game"]


@pytest.mark.parametrize(
    ("file", "start"),
    [("a.HTML", "<!doctype"), ("a.json", "{"), ("a.csv", "\ufeffentry,"), ("a.txt", "# game")],
)
def test_the_output_files_ending_picks_the_format(game, file, start):
    Path(file).write_text("old")
    Path(file).chmod(0o640)
    assert cli("export", "game", "-o", file).output == ""
    assert Path(file).read_text(encoding="utf-8").startswith(start)
    assert mode(Path(file)) == 0o640


@pytest.mark.parametrize("args", ["export", "export --as mara", "roster", "export --as party"])
def test_a_new_output_file_is_private_unless_it_holds_no_secret(game, any_umask, args):
    assert cli(*args.split(), "game", "-o", "out").exit_code == 0
    assert mode(Path("out")) == (0o666 & ~any_umask if "party" in args else 0o600)


@pytest.mark.parametrize("command", ["export", "roster"])
@pytest.mark.parametrize(
    "file",
    [
        "saves/game/campaign.json",
        "saves/game/campaign.previous.json",
        "saves/game/.lock",
        "saves/game/log/000001.json",
        "saves/game/log/000009.json",
        "link.md",
        "campaign.json",
    ],
)
def test_output_never_lands_on_a_save(game, tmp_path, monkeypatch, command, file):
    monkeypatch.setattr(store, "SEGMENT_ENTRIES", 2)
    game.run("next")
    Path("link.md").symlink_to(game.folder / "campaign.json")
    before = files_in(tmp_path)
    assert "campaign's own files" in error_of(command, "game", "-o", file)
    assert files_in(tmp_path) == before


def test_output_to_a_hard_link_leaves_the_save_alone(game):
    Path("link.md").hardlink_to(game.folder / "campaign.json")
    before = files_in(game.folder)
    assert cli("export", "game", "-o", "link.md").exit_code == 0
    assert files_in(game.folder) == before


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("file", ["old.md", "new.md"])
def test_a_failed_export_leaves_no_half_file(game, tmp_path, monkeypatch, fault, file):
    def write_half(_edition, _entries, out):
        out.write("half")
        raise fault

    monkeypatch.setitem(printing._WRITERS, "md", write_half)
    Path("old.md").write_text("last week's")
    before = files_in(tmp_path)
    assert cli("export", "game", "-o", file).exit_code == 1
    assert files_in(tmp_path) == before


def test_output_may_be_a_pipe(game):
    assert spawn("export", "game", "-o", "/dev/stdout").stdout.startswith(b"# game\n")


@pytest.mark.parametrize("lines", [0, 40], ids=["buffered", "long"])
def test_a_closed_pipe_ends_the_command_quietly(game, lines):
    game.run(f"say {'long ' * 100}\n" * lines + "next")
    reader, writer = os.pipe()
    os.close(reader)
    result = spawn("log", "game", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line(game):
    with Path("/dev/full").open("wb") as full:
        result = spawn("status", "game", stdout=full)
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device: output\n")


def test_output_is_utf_8_whatever_the_locale(game):
    assert "·" in spawn("status", "game", env={"PYTHONIOENCODING": "ascii"}).stdout.decode()


def test_completion_offers_subcommands_campaigns_and_player_characters(game, tmp_path):
    Table.new(tmp_path / "other" / "far", "phoenix").run("add Finn pc")
    assert completions(typed="ro") == ["roster"]
    assert completions("play", typed="G") == ["game"]
    assert completions("export", "game", "--format", typed="h") == ["html"]
    assert completions("join", "game", "--as") == completions("invite", "game") == ["Mara"]
    assert completions("join", "nothing", "--as") == completions("join", "--as") == []
    assert completions("--saves", "other", "log") == ["far"]
    assert completions("log", "--saves", "other") == ["far"]
    assert completions("log", "far", "--saves", "other", "--as") == ["Finn"]


def test_the_installed_program_answers_a_shell(game):
    asked = {"COMP_WORDS": "actioncount play g", "COMP_CWORD": "2"}
    env = os.environ | asked | {"_ACTIONCOUNT_COMPLETE": "bash_complete"}
    program = Path(sys.executable).with_name("actioncount")
    assert subprocess.check_output([program], env=env) == b"plain,game\n"


_LOADED = """
import sys
from actioncount.cli.main import main
for line in sys.argv[1:]:
    try:
        main(line.split())
    except SystemExit as end:
        assert not end.code, line
print(*sys.modules, file=sys.stderr)
"""


def modules_loaded_by(*lines):
    result = subprocess.run([sys.executable, "-c", _LOADED, *lines], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return set(result.stderr.split())


def test_no_headless_subcommand_imports_textual(game):
    Path("script").write_text("help\ncheck mara stealth\nplace gate 3,3\n")
    Path("key.pub").write_text(KEY)
    lines = [
        "new other --system target12",
        "list",
        "run game script",
        "status other",
        "map game",
        "log game --as mara",
        "export game -o log.html",
        "roster game -o roster.csv",
        "import game roster.csv",
        "table game sound",
        "invite game mara key.pub --install",
        "uninvite game mara",
        "repair game",
    ]
    screens = {"demo", "play", "review", "join"}
    assert {line.split()[0] for line in lines} == main.commands.keys() - screens
    assert not {"textual", "rich", "actioncount.ui"} & modules_loaded_by(*lines)


def test_help_loads_no_campaign_code():
    assert not {"msgspec", "tinydb", "actioncount.campaign"} & modules_loaded_by("--help")
