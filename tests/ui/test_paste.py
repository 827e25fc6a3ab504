"""On every screen, a paste lands whole or is refused with the reason."""

import pytest

from actioncount import limits
from tests.support.keys import (
    DOWN,
    F1,
    F2,
    F3,
    F4,
    LEFT,
    PAGE_UP,
    PALETTE,
    assert_runs,
    pasted,
)
from tests.support.terminal import ACTIONCOUNT, Terminal

WINDOW_LOSES_FOCUS = "\x1b[O"
FULL_LINE = "note " + "x" * (limits.LINE_LENGTH - len("note "))
SCRIPT = pasted("say one\rsay two")
LANDINGS = {
    "after a newline": (pasted("\nsay one") + "\r", ["say one"]),
    "one line waits for Enter": (pasted("\r\n\r\nsay one\r\n") + "!\r", ["say one!"]),
    "at the cursor": (f"say ac{LEFT}" + pasted("\nb") + "d\r", ["say abdc"]),
    "a script after a newline": (pasted("\nsay one\nsay two"), ["say one", "say two"]),
    "a script ends the line begun": ("say" + pasted(" one\nsay two"), ["say one", "say two"]),
    "a script replaces refused dice": ("100\r" + SCRIPT, ["say one", "say two"]),
    "the longest line": (pasted(FULL_LINE) + "\r", [FULL_LINE]),
    "on the roster": (DOWN + pasted("say one") + "\r", ["say one"]),
    "on the log": (PAGE_UP + SCRIPT + "say three\r", ["say one", "say two", "say three"]),
    "in a form": (
        F3 + pasted("\nBig\nJim") + "\t" * 5 + pasted("ca 4\n") + "\r",
        ['add "Big Jim" pc ca 4'],
    ),
    "in the palette": (PALETTE + pasted("\nnext phase") + "\r", ["next phase"]),
}
REFUSALS = {
    "a long line": ("", FULL_LINE, "a line has at most 2,000 characters, not 2,006"),
    "a long line in a script": ("", f"\nsay one\n{FULL_LINE}x", "line 3 has over 2,000 characters"),
    "a long script": ("", "say one\n" * 200_000, "a paste has at most 1,000,000 characters"),
    "blank": ("", "\n \n", "it was blank"),
    "in a form": (F3, FULL_LINE + "x", "a line has at most 2,000 characters, not 2,001"),
    "on a choice": (
        F4 + "\x1b[Z" * 2,
        FULL_LINE + "x",
        "a line has at most 2,000 characters, not 2,001",
    ),
    "on a page": (F1, "say one", "there is nowhere to type here"),
}


@pytest.mark.parametrize("case", LANDINGS)
def test_a_paste_lands(raid, terminal, case):
    keys, commands = LANDINGS[case]
    assert_runs(keys, commands, terminal, raid)


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refused_paste_says_why_and_changes_nothing(raid, terminal, case):
    panel_key, text, reason = REFUSALS[case]
    terminal.write(f"note a{panel_key}{pasted(text)}")
    terminal.wait_for(f"! Nothing pasted: {reason}")
    terminal.write("\x03b" if panel_key else "b")
    terminal.wait_until(lambda shown: "> note ab" in shown and "Nothing pasted" not in shown)
    assert_runs("\r", ["note ab"], terminal, raid)


def test_a_paste_into_a_window_without_the_focus_reaches_its_form(terminal):
    terminal.send(F3, until="> add")
    terminal.send(WINDOW_LOSES_FOCUS + pasted("Zed"), until="> add Zed")


def test_a_paste_in_a_review_is_a_search(terminal):
    terminal.send(F2, until="The roster after")
    terminal.write(pasted("\nxylophone"))
    terminal.wait_for("/ xylophone", "Nothing to show.")


def test_a_seat_takes_pasted_dice(raid):
    with Terminal([*ACTIONCOUNT, "join", raid.store.folder, "--as", "Mara"]) as seat:
        seat.wait_for("type your roll")
        assert_runs(pasted("\n12\n") + "\r", ["roll Mara 12"], seat, raid)


def test_the_picker_takes_no_paste_for_its_keys():
    with Terminal(ACTIONCOUNT) as picker:
        picker.wait_for("Night raid")
        picker.send(pasted("quit"), until="Nothing pasted: there is nowhere to type here")


def test_a_line_typed_past_the_limit_is_not_entered_cut_short(raid, terminal):
    terminal.write(pasted(FULL_LINE) + "and more\r")
    terminal.wait_for("Can't enter a line that has over 2,000 characters")
    assert_runs("", [], terminal, raid)
