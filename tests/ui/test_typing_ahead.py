"""Keys that reach a real terminal together, as they do over SSH, act in the order typed."""

import signal

import pytest

from actioncount.storage.lock import locked
from tests.support.keys import DOWN, F3, F5, PAGE_UP, QUIT, commands_since


@pytest.mark.parametrize(("keys", "panel"), [(PAGE_UP, "time spent"), (DOWN, "player character")])
def test_enter_after_a_change_of_focus_does_not_move_the_clock(raid, terminal, keys, panel):
    terminal.send(f"{keys}\r", until=panel)
    assert commands_since(raid) == []


@pytest.mark.parametrize(
    ("keys", "commands"),
    [
        (f"{F5}note after\r", ["next event", "note after"]),
        (f"{DOWN}37\r40\r", ["37", "40"]),
        (f"{F3}Zed\t\t\t\t\tca 4\rnote after\r", ["add Zed pc ca 4", "note after"]),
        ("\x10next phase\rnote after\r", ["next phase", "note after"]),
        ("100\r37\r", ["37"]),
        ("\x1b[200~say one\n# a comment\n\nsay two\n\x1b[201~", ["say one", "say two"]),
        ("\x1b[200~say one\nbogus\nsay two\x1b[201~", ["say one"]),
    ],
)
def test_every_key_lands(raid, terminal, keys, commands):
    terminal.write(keys + QUIT)
    assert terminal.wait_for_exit() == 0
    assert commands_since(raid) == commands


@pytest.mark.parametrize("by_signal", [True, False])
def test_leaving_does_not_wait_for_a_blocked_command(raid, terminal, by_signal):
    with locked(raid.store.folder):
        terminal.send("\r", until="Working on")
        terminal.process.send_signal(signal.SIGTERM) if by_signal else terminal.write(QUIT)
        terminal.wait_for_exit()
    assert terminal.is_restored()
    assert b"Not done" not in terminal.raw
    assert commands_since(raid) == []
