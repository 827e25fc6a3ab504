"""Tab in a real bash, set up as the help says."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.table import Table
from tests.support.terminal import Terminal

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")

SIGNS = "a $(touch ran) `touch ran`; !! *,b=c:d@e ~{f} #\\ é'"
# Once completion is set up, the command's name is taken by a function that records its words.
_START = """
eval "$(_ACTIONCOUNT_COMPLETE=bash_source actioncount)"
actioncount() { "$PYTHON" -c 'import json, sys; print(json.dumps(sys.argv[1:]))' "$@" >> words; }
PS1='ready\\# '
"""


@pytest.fixture
def completed(tmp_path, saves, home):
    game = Table.new(saves / "Night Raid", "phoenix")
    for name in ("Mara Voss", SIGNS):
        game.run(f'add "{name}" pc')
    for name in ("Night Watch", "Zoë's $HOME & (co)"):
        Table.new(saves / name, "phoenix")
    (tmp_path / "start").write_text(_START)
    (tmp_path / "my key.pub").touch()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {"PATH": path, "PYTHON": sys.executable, "LC_ALL": "C.UTF-8", "INPUTRC": os.devnull}
    with Terminal(["bash", "--rcfile", "start"], env=env, cwd=tmp_path, cols=200) as bash:
        bash.wait_for("ready1")

        def completed(keys):
            file = tmp_path / "words"
            file.touch()
            lines = len(file.read_text().splitlines())
            bash.write(f"actioncount {keys}\r")
            bash.wait_for(f"ready{lines + 2}")
            return json.loads(file.read_text().splitlines()[lines])

        yield completed
    assert not (tmp_path / "ran").exists()


def test_campaigns_commands_and_files(completed):
    assert completed("pl\tni\tR\t") == ["play", "Night Raid"]
    assert completed('play "Night W\t') == ["play", "Night Watch"]
    assert completed("play zo\t") == ["play", "Zoë's $HOME & (co)"]
    assert completed("invite 'Night Raid' M\tmy\t") == [
        "invite",
        "Night Raid",
        "Mara Voss",
        "my key.pub",
    ]


@pytest.mark.parametrize("start", ["--as ", '--as "', "--as '", "--as="])
def test_a_characters_name_stays_text(completed, start):
    assert "=".join(completed(f"join Night\\ Raid {start}a\t")[2:]) == f"--as={SIGNS}"


def test_a_name_that_starts_with_the_open_quote(completed, saves):
    Table(saves / "Night Watch").run("""add "'Tis" pc""")
    assert completed("join Night\\ Watch --as '\t")[-1] == "'Tis"
