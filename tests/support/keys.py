"""What a terminal sends for each key, and what came of typing them."""

import time

from actioncount.session import Session

ESC, BACKSPACE, PALETTE, QUIT = "\x1b", "\x7f", "\x10", "\x11"
DOWN, LEFT, PAGE_UP = "\x1b[B", "\x1b[D", "\x1b[5~"
UP, RIGHT, F7, F9 = "\x1b[A", "\x1b[C", "\x1b[18~", "\x1b[20~"
F1, F2, F3, F4, F5 = "\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def commands_since(session):
    """Return the commands that another process has saved since the session last looked."""
    entries = Session(session.store.folder).store.head.entries
    return [entry.command for entry in entries[session.store.seq :]]


def assert_runs(keys, commands, terminal, session):
    """Type the keys in one packet, and check that they run these commands and no others."""
    terminal.write(keys)
    # Quitting waits only briefly for earlier keys, which a busy machine may not have got through.
    deadline = time.monotonic() + 30
    while len(commands_since(session)) < len(commands) and time.monotonic() < deadline:
        terminal.settle(0.02)
    terminal.write(QUIT)
    assert terminal.wait_for_exit() == 0
    assert commands_since(session) == commands
