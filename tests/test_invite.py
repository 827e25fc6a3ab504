import errno
import os
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support.accounts import mode
from tests.support.public_keys import KEY, OTHER_KEY, key_of
from tests.support.table import Table, cli

OTHERS = b"# caf\xe9\r\n\n  ssh-rsa AAAA me@home \x0c\r\n" + f"#{KEY} actioncount seat\n".encode()


@pytest.fixture
def invite(phoenix, tmp_path, home):
    phoenix.run("add Mara pc\nadd Dan pc\nadd Guard")

    def invite(character="Mara", *options, key=f"{KEY} mara@home\n", name="game"):
        (tmp_path / "key.pub").write_text(key)
        return cli("invite", *options, "--", name, character, tmp_path / "key.pub")

    return invite


@pytest.fixture
def keys(home):
    (home / ".ssh").mkdir()
    (file := home / ".ssh" / "authorized_keys").write_bytes(OTHERS)
    return file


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
    invite(name, "--install", name=table.folder)
    assert cli("uninvite", "--", table.folder, name).stdout.startswith(f"Removed {name}'s seat")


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
        (KEY.replace("ssh-ed25519", "ssh-rsa"), "garbled"),
        ("ssh-ed25519 é", "garbled"),
        ("ssh-ed25519", "cut short"),
        (key_of("ssh-ed25519-cert-v01@openssh.com"), "is a certificate"),
        ("", "one OpenSSH public key"),
    ],
)
def test_anything_but_one_bare_public_key_is_refused(invite, key, advice):
    result = invite(key=key)
    assert (result.exit_code, result.stdout) == (1, "")
    assert advice in result.stderr


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
@pytest.mark.parametrize("kind", ["ed25519", "ecdsa", "rsa"])
def test_a_real_key_is_taken_but_no_part_of_it_nor_its_certificate(invite, tmp_path, kind):
    file = tmp_path / "id"
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-f", file], check=True)
    subprocess.run(["ssh-keygen", "-q", "-s", file, "-I", "mara", f"{file}.pub"], check=True)
    key = " ".join((tmp_path / "id.pub").read_text().split()[:2])
    assert f" {key} " in invite(key=key).stdout
    for end in range(key.index(" "), len(key)):
        assert "cut short" in invite(key=key[:end]).stderr
    assert "certificate" in invite(key=(tmp_path / "id-cert.pub").read_text()).stderr


def test_installing_makes_the_file_as_sshd_wants_it(invite, home, any_umask):
    line = invite().stdout
    assert not (home / ".ssh").exists()
    assert "Added Mara's seat in game" in invite("Mara", "--install").stdout
    (file,) = (home / ".ssh").iterdir()
    assert (file.name, file.read_text()) == ("authorized_keys", line)
    assert (mode(file.parent), mode(file)) == (0o700, 0o600)


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o644), (0o666, 0o644), (0o600, 0o600)])
def test_other_lines_stay_byte_for_byte(invite, keys, before, after):
    keys.chmod(before)
    line = invite().stdout_bytes
    invite("Mara", "--install")
    assert (keys.read_bytes(), mode(keys)) == (OTHERS + line, after)
    cli("uninvite", "game", "mara")
    assert (keys.read_bytes(), mode(keys)) == (OTHERS, after)


def test_a_linked_file_with_an_unfinished_last_line(invite, tmp_path):
    (real := tmp_path / "real").write_text(OTHER_KEY)
    (link := tmp_path / "link").symlink_to(real)
    invite("Mara", "--install", "--file", link)
    assert link.is_symlink() and real.read_text() == f"{OTHER_KEY}\n{invite().stdout}"


def test_inviting_again_leaves_the_key_one_line(invite, keys):
    mara, dan, other = invite().stdout, invite("Dan").stdout, invite(key=OTHER_KEY).stdout
    moved = f'restrict,pty,command="/old/python -P -m actioncount join /old" {KEY} actioncount seat'
    keys.write_text(f"{mara}{other}{moved}\r\n")
    assert "in place of Mara's seat in game" in invite("Dan", "--install").stdout
    assert keys.read_text() == other + dan


def test_a_restriction_added_to_a_seat_outlives_a_new_invitation(invite, keys):
    restricted = 'pty,from="10.0.0.1,10.0.0.2",'
    mara, dan = (invite(name).stdout.replace("pty,", restricted, 1) for name in ("Mara", "Dan"))
    keys.write_text(mara)
    invite("Dan", "--install")
    assert keys.read_text() == dan


def test_printing_warns_of_a_line_that_would_be_used_instead(invite, keys):
    first = invite()
    keys.write_text(first.stdout)
    again = invite()
    assert (first.stderr, again.stdout) == ("", first.stdout)
    assert "--install" in again.stderr


@pytest.mark.parametrize(
    "line",
    [
        KEY,
        f"\t{KEY} me@home\r",
        f'no-pty,command="echo \\" a b"\t{KEY} backup',
        f'command="echo actioncount seat" {KEY}',
        f"{KEY} my actioncount seat",
        f"no-pty {KEY} actioncount seat",
    ],
)
def test_a_key_with_a_line_that_is_not_ours_is_left_alone(invite, keys, tmp_path, line):
    keys.write_bytes(before := OTHERS + f"{line}\n".encode())
    assert "Line 5 of" in invite("Mara", "--install").stderr
    assert "no seat" in cli("uninvite", "--key", tmp_path / "key.pub").stderr
    assert keys.read_bytes() == before


def test_a_failed_install_leaves_the_file_as_it_was(invite, keys, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "replace", full)
    assert "No space left" in invite("Mara", "--install").stderr
    assert [path.read_bytes() for path in keys.parent.iterdir()] == [OTHERS]


def test_uninviting_by_character_campaign_and_key(invite, phoenix, keys, saves, tmp_path):
    Table.new(saves / "other", "phoenix").run("add Mara pc")
    for number, character in enumerate(["Mara", "Mara", "Dan", "party"], 2):
        invite(character, "--install", key=key_of("ssh-ed25519", number))
    invite("Mara", "--install", name="other")
    phoenix.run("remove mara")

    def removed(*args):
        return [line.split(" from ")[0] for line in cli("uninvite", *args).stdout.splitlines()]

    assert "only Mara, Dan and party" in cli("uninvite", "game", "Ma").stderr
    assert removed("game", "mara") == ["Removed Mara's seat in game"] * 2
    assert removed("game") == ["Removed Dan's seat in game", "Removed the party's seat in game"]
    shutil.rmtree(saves / "other")
    assert removed("--key", tmp_path / "key.pub") == ["Removed Mara's seat in other"]
    assert keys.read_bytes() == OTHERS
