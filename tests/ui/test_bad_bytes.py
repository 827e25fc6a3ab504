"""A byte that is not UTF-8 is shown, and nothing is entered until it has been deleted."""

import pytest

from tests.support.keys import BACKSPACE, DOWN, F3, assert_runs, pasted
from tests.support.terminal import ACTIONCOUNT, Terminal

COMPLAINT = "has a byte (�) that is not UTF-8"


def latin1(text):
    return text.encode("latin-1")


@pytest.mark.parametrize("byte", ["é", "ÿ", "\x80"])
def test_the_byte_is_shown_and_can_be_deleted(raid, terminal, byte):
    terminal.write(latin1(f"note Ren{byte}"))
    terminal.wait_for("> note Ren�", COMPLAINT)
    assert_runs(f"\r{BACKSPACE}é\r", ["note René"], terminal, raid)


@pytest.mark.parametrize(
    "keys",
    [
        "add Renée ca 4\r",
        f"{DOWN}ÿ\r",
        pasted("add Renée ca 4") + "\r",
        pasted("say one\nadd Renée ca 4\n"),
        f"{F3}Renée\t\t\t\t\tca 4\r",
        f"{F3}Renée\t\t\t\t\tca 4\t\r",
    ],
)
def test_nothing_runs_with_the_byte_in_it(raid, terminal, keys):
    terminal.write(latin1(keys))
    terminal.wait_for(COMPLAINT)
    assert_runs("", [], terminal, raid)


def test_a_seat_rolls_nothing(raid):
    with Terminal([*ACTIONCOUNT, "join", raid.store.folder, "--as", "Mara"]) as seat:
        seat.wait_for("type your roll")
        seat.write(b"1\xff2\r")
        seat.wait_for("> 1�2", COMPLAINT)
        assert_runs("", [], seat, raid)


def test_the_picker_carries_on_and_makes_no_misnamed_campaign(saves):
    with Terminal(ACTIONCOUNT) as picker:
        picker.wait_for("Night raid")
        picker.write(latin1("ÿnCafé\r"))
        picker.wait_for("Caf�", COMPLAINT)
        picker.send(f"{BACKSPACE}e\r", until="Nobody is here yet")
    assert [folder.name for folder in saves.iterdir()] == ["Cafe"]
