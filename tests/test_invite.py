import base64
import shlex
import sys

import pytest

from tests.support.table import Table, cli


def key_of(kind):
    blob = len(kind).to_bytes(4) + kind.encode() + (32).to_bytes(4) + bytes(32)
    return f"{kind} {base64.b64encode(blob).decode()}"


KEY = key_of("ssh-ed25519")


@pytest.fixture
def invite(phoenix, tmp_path):
    phoenix.run("add Mara pc\nadd Guard")

    def invite(character="Mara", key=f"{KEY} mara@home\n", name="game"):
        (tmp_path / "key.pub").write_text(key)
        return cli("invite", "--", name, character, tmp_path / "key.pub")

    return invite


def command_in(result):
    """Return the words that sshd and then a shell make of the line."""
    start, end = 'restrict,pty,command="', f'" {KEY} actioncount seat\n'
    assert result.stdout.startswith(start)
    assert result.stdout.endswith(end)
    quoted = result.stdout[len(start) : -len(end)]
    assert '"' not in quoted.replace('\\"', "")
    return shlex.split(quoted.replace('\\"', '"'))


def test_the_line_names_this_python_the_whole_path_and_the_whole_name(invite, saves, monkeypatch):
    monkeypatch.chdir(saves.parent)
    monkeypatch.setenv("ACTIONCOUNT_SAVES", "saves")
    program = [sys.executable, "-P", "-m", "actioncount", "join", str(saves / "game")]
    assert command_in(invite("ma")) == [*program, "--as=Mara"]
    assert command_in(invite("party")) == program


@pytest.mark.parametrize("name", ["O'Brien", "-x $HOME `a`;", "a\\", "Søren", "می\u200cنا"])
def test_any_name_and_path_survive_the_quoting(invite, tmp_path, name):
    table = Table.new(tmp_path / f'"\\" \u00a0{name}' / "game", "phoenix")
    table.run(f'add "{name}" pc')
    result = invite(name, name=table.folder)
    assert command_in(result)[-2:] == [str(table.folder), f"--as={name}"]


def test_a_path_with_a_line_break_is_refused(invite, tmp_path):
    table = Table.new(tmp_path / "two\nlines" / "game", "phoenix")
    result = invite("party", name=table.folder)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "control character" in result.stderr


def test_only_a_player_character_has_a_seat(invite):
    assert "No player character is called 'Guard'" in invite("Guard").stderr


def test_a_key_saved_on_windows_is_taken(invite):
    assert invite(key=f"\ufeff# mine\r\n{KEY} a comment\r\n\r\n").stdout == invite().stdout != ""


@pytest.mark.parametrize(
    ("key", "advice"),
    [
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n", "private key"),
        ("---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n", "ssh-keygen -i"),
        (f"{KEY}\n{KEY}\n", "one OpenSSH public key"),
        (f'command="sh" {KEY}', "one OpenSSH public key"),
        (key_of('command="sh"'), "one OpenSSH public key"),
        (KEY.replace("ssh-ed25519", "ssh-rsa"), "one OpenSSH public key"),
        ("ssh-ed25519 é", "one OpenSSH public key"),
        ("", "one OpenSSH public key"),
    ],
)
def test_anything_but_one_bare_public_key_is_refused(invite, key, advice):
    result = invite(key=key)
    assert (result.exit_code, result.stdout) == (1, "")
    assert advice in result.stderr
