"""Esc is a key of its own however soon the next one comes, and real sequences stay whole."""

import pytest
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from actioncount.ui.terminal.splitter import Kind, Splitter
from tests.support.keys import ESC, F1, F2, F3, LEFT, PALETTE, assert_runs, pasted
from tests.support.terminal import ACTIONCOUNT, Terminal

MOUSE_AND_REPORTS = [
    "\x1b[<0;12;5M",
    "\x1b[<35;-1;5m",
    "\x1b[M !!",
    "\x1b[?2026;2$y",
    "\x1b[48;24;80;480;800t",
    "\x1b[97;;97u",
]


@pytest.mark.parametrize(
    ("keys", "commands"),
    [
        (f"down mara{ESC}\r", ["next"]),
        (f"down mara{ESC}{ESC}note kept\r", ["note kept"]),
        (f"down mara{ESC}37\r", ["37"]),
        (f"down mara{ESC}{pasted('note kept')}\r", ["note kept"]),
        (f"{F3}Zed\t\t\t\t\tca 4{ESC}\r", ["next"]),
        (f"{PALETTE}next phase{ESC}\r", ["next"]),
        (f"{F1}{ESC}{F2}{ESC}note back\r", ["note back"]),
        ("note a\x1b[99;99zb\x1b[M !!c\r", ["note abc"]),
    ],
)
def test_keys_in_one_packet_do_what_they_do_when_typed_slowly(raid, terminal, keys, commands):
    assert_runs(keys, commands, terminal, raid)


def test_a_seat_does_not_enter_cancelled_dice(raid):
    with Terminal([*ACTIONCOUNT, "join", raid.store.folder, "--as", "Mara"]) as seat:
        seat.wait_for("type your roll")
        assert_runs(f"99{ESC}12\r", ["roll Mara 12"], seat, raid)


def test_esc_acts_with_no_key_after_it(terminal):
    terminal.send("note dropped", until="> note dropped")
    terminal.write(ESC)
    terminal.wait_until(lambda text: "dropped" not in text)


def test_a_sequence_or_a_letter_may_come_a_byte_at_a_time(raid):
    patient = {"ESCDELAY": "60000"}
    with Terminal([*ACTIONCOUNT, "play", raid.store.folder], env=patient) as terminal:
        terminal.wait_for("Owed:")
        terminal.write("note ac")
        for byte in f"{LEFT}山".encode():
            terminal.write(bytes([byte]))
            terminal.settle(0.15)
        assert_runs("\r", ["note a山c"], terminal, raid)


def split_at_every_byte(text):
    splitter = Splitter(0.1)
    return [piece for byte in text.encode() for piece in splitter.feed(bytes([byte]))]


def test_every_sequence_that_textual_knows_stays_whole():
    keys = [key for key in ANSI_SEQUENCES_KEYS if key.startswith(("\x1b[", "\x1bO"))]
    assert len(keys) > 100
    for sequence in keys + MOUSE_AND_REPORTS:
        assert split_at_every_byte(sequence) == [(Kind.SEQUENCE, sequence)]


@pytest.mark.parametrize("key", [*map(chr, range(27)), *map(chr, range(28, 128)), "é"])
def test_esc_and_any_key_are_two_keys(key):
    splitter = Splitter(0.1)
    pieces = splitter.feed(f"{ESC}{key}".encode())
    if splitter.patience:
        pieces += splitter.flush()
    assert pieces == [(Kind.ESCAPE, ESC), (Kind.TEXT, key)]


def test_a_paste_may_be_split_anywhere_and_hold_anything():
    text = f"é\r{ESC}[20{LEFT}"
    assert split_at_every_byte(pasted(text) + "x") == [(Kind.PASTE, text), (Kind.TEXT, "x")]
