"""A crash is reported with exit code 1, and never with the values of variables.

The guard relies on private names of Textual's, so these also fail if an upgrade renames one.
"""

import signal
import sys

import pytest
from textual.app import App

from tests.support.keys import F1
from tests.support.terminal import Terminal

SECRET = "the-butler"
PROGRAM = """
import os
from actioncount.cli.main import main
from {module} import {owner}

def broken(*_):
    hidden = os.environ["SECRET"]
    raise {error}(hidden if {quotes_secret} else "on purpose")

{owner}.{method} = broken
main()
"""
IN_A_SCREEN = "actioncount.ui.widgets.dialogs Pager contents"
IN_THE_INPUT_THREAD = "actioncount.ui.terminal.splitter Splitter feed"


def crashed(place, *arguments, error="RuntimeError", quotes_secret=False):
    """Break a method, press F1, and return all that the terminal was sent."""
    module, owner, method = place.split()
    program = PROGRAM.format(
        module=module, owner=owner, method=method, error=error, quotes_secret=quotes_secret
    )
    with Terminal([sys.executable, "-c", program, *arguments], env={"SECRET": SECRET}) as terminal:
        terminal.wait_for("Mara")
        terminal.write(F1)
        assert terminal.wait_for_exit() == 1
        assert terminal.is_restored()
    output = terminal.raw.decode()
    assert "actioncount failed" in output
    assert SECRET not in output
    return output


@pytest.mark.parametrize("place", [IN_A_SCREEN, IN_THE_INPUT_THREAD])
def test_the_referee_gets_a_traceback_without_variables(raid, place):
    assert "RuntimeError: on purpose" in crashed(place, "play", raid.store.folder)


@pytest.mark.parametrize("place", [IN_A_SCREEN, IN_THE_INPUT_THREAD])
def test_a_player_gets_no_details(raid, place):
    output = crashed(place, "join", raid.store.folder, "--as", "Mara", quotes_secret=True)
    assert "Traceback" not in output


def test_an_input_thread_that_just_exits_is_a_failure_too(raid):
    crashed(IN_THE_INPUT_THREAD, "play", raid.store.folder, error="SystemExit")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_is_no_crash(terminal, number):
    terminal.process.send_signal(number)
    assert terminal.wait_for_exit() == 128 + number
    assert b"actioncount failed" not in terminal.raw


@pytest.mark.parametrize("name", ["_exception", "_print_error_renderables"])
def test_textual_still_has_the_private_names_that_the_guard_uses(name):
    assert hasattr(App(), name)
