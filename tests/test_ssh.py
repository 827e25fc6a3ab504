"""A player's seat over a real SSH connection, and screens that lose their terminal."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import sshd
from tests.support.table import Table, cli
from tests.support.terminal import ACTIONCOUNT, Terminal

NAME = "D'Arcy $HOME `id` \\"
SEATED = "You owe no roll"


@pytest.fixture
def game(tmp_path):
    table = Table.new(tmp_path / 'it\'s "$HOME" \\" é\\' / "night raid", "phoenix")
    table.run(f"""
        add "{NAME}" pc ca 8 int 12 own dice
        target Truck size 8
        describe truck unknown a vehicle
    """)
    return table


def seats_in(folder):
    """Return the ids of the live processes that have joined this campaign."""
    wanted, found = b"\0join\0%b\0" % os.fsencode(folder), []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += [int(file.parent.name)] * (wanted in file.read_bytes())
    return found


@pytest.fixture
def server(game, tmp_path, home):
    if not sshd.INSTALLED or not Path("/proc/self").exists():
        pytest.skip(f"needs Linux with OpenSSH's client and {sshd.SSHD} (openssh-server)")
    with sshd.Server(tmp_path) as server:
        line = cli("invite", game.folder, NAME, server.public_key).stdout
        server.authorized_keys.write_text(line, encoding="utf-8")
        yield server
    for leftover in seats_in(game.folder):
        with suppress(ProcessLookupError):
            os.kill(leftover, signal.SIGKILL)


def test_a_player_follows_rolls_drops_and_catches_up(game, server):
    with Terminal([*ACTIONCOUNT, "play", game.folder]) as referee:
        with Terminal(server.client()) as player:
            player.wait_for(NAME, SEATED)
            referee.wait_for("Truck")
            referee.write("note an ambush\rwatch party truck range 10\r")
            player.wait_for("watching a vehicle", "Your identify roll")
            player.write("97\r")
            player.wait_for("rolled 97", SEATED)
            referee.wait_for("rolled 97")
            assert len(seats_in(game.folder)) == 1
            player.kill()
        deadline = time.monotonic() + 30
        while seats_in(game.folder):
            assert time.monotonic() < deadline, "The seat outlived its connection."
            time.sleep(0.02)
        referee.send("say A dog barks\rnext\r", until="Count 2")
    with Terminal(server.client()) as rejoined:
        rejoined.wait_for("rolled 97", "A dog barks", "Count 2", "Your identify roll")
        rejoined.write("\x11")
        assert rejoined.wait_for_exit() == 0
        assert rejoined.is_restored()
    assert [word for word in (b"Truck", b"ambush") if word in player.raw + rejoined.raw] == []


def test_inviting_again_moves_the_seat_and_uninviting_shuts_the_door(game, server):
    game.run(f'rename "{NAME}" Renamed')
    file = ("--file", server.authorized_keys)
    cli("invite", game.folder, "Renamed", server.public_key, "--install", *file)
    with Terminal(server.client()) as player:
        player.wait_for("Renamed", SEATED)
    cli("uninvite", game.folder, "Renamed", *file)
    result = subprocess.run(server.client(), input="", capture_output=True, text=True)
    assert "Permission denied" in result.stderr


def test_the_key_lands_in_its_seat_whatever_it_asks_for(server, tmp_path):
    with Terminal(server.client("-t", command=["touch", tmp_path / "ran"])) as player:
        player.wait_for(NAME, SEATED)
    assert not (tmp_path / "ran").exists()


def test_with_no_terminal_the_seat_refuses_in_one_line(server):
    result = subprocess.run(server.client("-T"), input="", capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    # The account's own shell may have had its say first.
    assert result.stderr.splitlines()[-1].startswith("Error: This needs a terminal")
    assert "Traceback" not in result.stderr


SCREENS = pytest.mark.parametrize("screen", ["play", "join"])


@SCREENS
def test_sigterm_ends_a_screen_and_restores_the_terminal(game, screen):
    with Terminal([*ACTIONCOUNT, screen, game.folder]) as terminal:
        terminal.wait_for("D'Arcy")
        assert not terminal.is_restored()
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 128 + signal.SIGTERM
        assert terminal.is_restored()


@SCREENS
@pytest.mark.parametrize("ignored", [False, True], ids=["SIGHUP", "SIGHUP ignored"])
def test_a_lost_terminal_ends_a_screen(game, screen, ignored):
    with Terminal([*ACTIONCOUNT, screen, game.folder], ignore_hang_up=ignored) as terminal:
        terminal.wait_for("D'Arcy")
        terminal.hang_up()
        assert terminal.wait_for_exit() in (-signal.SIGHUP, 128 + signal.SIGHUP)


def test_two_referees_play_at_once(game):
    play = [*ACTIONCOUNT, "play", game.folder]
    with Terminal(play) as first, Terminal(play) as second:
        for terminal, word in ((first, "one"), (second, "two")):
            terminal.wait_for("Truck")
            terminal.write(f"say {word}\r")
        for terminal in (first, second):
            terminal.wait_for("To all: one", "To all: two")
    assert cli("log", game.folder).stdout.count("To all") == 2
