import pytest

from actioncount.campaign import view
from actioncount.errors import Refusal, SaveError
from actioncount.report.log import Query, walk
from actioncount.seat import Seat
from actioncount.storage import store
from tests.support.player import ROUTES, completions, seat_refusal
from tests.support.stage import STAGES
from tests.support.table import cli


@pytest.fixture
def raid(phoenix):
    phoenix.run(STAGES["phoenix"])
    return phoenix


def newest(table):
    table.session.refresh()
    return table.session.store.entry(table.session.store.seq)


def refused(table, who, line):
    before = (table.folder / "campaign.json").read_bytes()
    message = seat_refusal(Seat(table.folder, who), line)
    assert (table.folder / "campaign.json").read_bytes() == before
    return message


@pytest.mark.parametrize(("line", "typed"), [("37", True), ("ROLL 37", True), ("roll", False)])
def test_her_roll_reaches_the_referee_under_her_name(raid, line, typed):
    seat = Seat(raid.folder, "mara")
    seat.roll(line)
    entry = newest(raid)
    (roll,) = entry.rolls
    assert (entry.by, roll.who, roll.typed) == ("Mara", "Mara", typed)
    assert roll.roll == 37 or not typed
    assert seat.view().owed == []
    assert "from Mara" in raid.run("undo")["text"]


def test_she_settles_her_own_roll_though_another_is_owed_first(raid):
    raid.run("watch donovan truck")
    Seat(raid.folder, "Mara").roll("50")
    assert [roll.who for roll in newest(raid).rolls] == ["Mara"]
    assert Seat(raid.folder, "Donovan").view().owed


@pytest.mark.parametrize("who", ["Josey", None])
def test_a_seat_that_owes_nothing_cannot_roll_for_another(raid, who):
    assert refused(raid, who, "50") == "You owe no roll just now."


def test_a_secret_roll_is_not_hers_to_make_or_to_see(raid):
    raid.run("watch donovan truck secret")
    assert refused(raid, "Donovan", "50") == refused(raid, "Josey", "50")
    assert Seat(raid.folder, "Donovan").view().owed == []


def test_one_roll_cannot_be_made_from_two_seats(raid):
    first, second = Seat(raid.folder, "Mara"), Seat(raid.folder, "Mara")
    first.roll("99")
    assert seat_refusal(second, "00") == "You owe no roll just now."


@pytest.mark.parametrize(
    "line",
    ["next", "undo", "show guard1", "roll josey 5", "roll mara", "-5", "5\nnext", "9" * 5000],
)
def test_a_seat_does_nothing_but_roll(raid, line):
    assert refused(raid, "Mara", line).startswith("This seat only rolls")


def test_bad_dice_are_explained(raid):
    assert "00 to 99" in refused(raid, "Mara", "100")
    assert "takes 1 number" in refused(raid, "Mara", "5 5")


def test_she_cannot_choose_where_her_shot_lands(raid):
    raid.run("shoot josey guard1 aim 1")
    assert "takes 1 number" in refused(raid, "Josey", "00 01")


def test_she_cannot_throw_the_referees_die_of_an_unsure_task(target12):
    target12.run("add Mara pc actor 3\ncheck mara actor unsure takes 1")
    assert "takes 1 number" in refused(target12, "Mara", "10 10")
    Seat(target12.folder, "Mara").roll("7")
    assert newest(target12).rolls[0].dice[0] == 7


def test_a_missing_range_is_not_named_to_her(raid):
    raid.run("set truck at quarry")
    assert "quarry" in raid.refused("roll mara 5")
    message = refused(raid, "Mara", "5")
    assert message == "The referee has something to settle before you can roll."


def test_refresh_reports_each_change_once(raid):
    seat = Seat(raid.folder, "Josey")
    assert not seat.refresh()
    raid.run("say Hush")
    assert [seat.refresh(), seat.refresh()] == [True, False]


def test_a_refused_roll_does_not_swallow_a_change(raid):
    seat = Seat(raid.folder, "Josey")
    raid.run("say Hush")
    seat_refusal(seat, "5")
    assert seat.refresh()


def test_a_seat_follows_its_character_through_a_rename_but_not_a_removal(raid):
    seat = Seat(raid.folder, "Mara")
    raid.run("rename mara Marian")
    seat.refresh()
    assert seat.view().seat == "Marian"
    raid.run("remove marian")
    seat.refresh()
    assert seat.view() == Seat(raid.folder, None).view()
    assert seat_refusal(seat, "5") == "You owe no roll just now."


def test_a_seat_needs_the_whole_name(raid):
    with pytest.raises(Refusal, match="No player character is called 'Don'"):
        Seat(raid.folder, "Don")


def test_a_hidden_name_is_refused_as_a_made_up_one_is(raid):
    real, made_up = (cli("status", "game", "--as", name).output for name in ("Guard1", "Guard9"))
    assert "No player character" in real
    assert real.replace("Guard1", "Guard9") == made_up
    assert completions("join", "game", "--as", typed="g") == []


def spoil(file):
    """Damage a file so that the message about it quotes a secret."""
    file.write_text(file.read_text().replace('"role":"npc"', '"role":"traitor"'))


@pytest.mark.parametrize("route", ROUTES, ids=" ".join)
def test_a_damaged_save_is_not_quoted_to_a_player(raid, route):
    spoil(raid.folder / "campaign.json")
    assert "traitor" in cli(route[0], "game", *route[1:]).output
    result = cli(route[0], "game", *route[1:], "--as", "mara")
    assert result.exit_code == 1
    assert (
        result.output == "Error: The campaign can't be read or saved just now: ask the referee.\n"
    )


def test_a_save_damaged_under_a_seat_is_not_quoted_and_the_seat_recovers(raid):
    seat, head = Seat(raid.folder, "Mara"), raid.folder / "campaign.json"
    sound = head.read_bytes()
    spoil(head)
    for attempt in (seat.refresh, lambda: seat.roll("5"), lambda: Seat(raid.folder, "Mara")):
        with pytest.raises(Refusal, match=r"^The campaign can't be read.*ask the referee\.$"):
            attempt()
    head.write_bytes(sound)
    seat.roll("5")
    assert newest(raid).by == "Mara"


def test_a_damaged_segment_is_not_quoted_to_a_player(phoenix, monkeypatch):
    monkeypatch.setattr(store, "SEGMENT_ENTRIES", 2)
    phoenix.run("add Mara pc\nnote one\nsay later")
    segment = phoenix.folder / "log" / "000001.json"
    segment.write_text(segment.read_text().replace('"undo_top"', '"traitor":1,"undo_top"'))
    assert "traitor" in cli("log", "game").output
    result, seat, faults = cli("log", "game", "--as", "mara"), Seat(phoenix.folder, "Mara"), []
    assert len(list(walk(seat.history, Query(seat.viewer), faults.append))) == len(faults) == 1
    assert (result.exit_code, "later" in result.stdout) == (1, True)
    assert "traitor" not in result.output + str(faults[0])


def test_a_bug_is_reported_to_a_player_without_its_message(raid, monkeypatch):
    def crash(*_):
        raise KeyError("traitor")

    monkeypatch.setattr(view, "rolls_owed_by", crash)
    seat = Seat(raid.folder, "Mara")
    for attempt in (seat.view, lambda: seat.roll("5")):
        with pytest.raises(SaveError, match=r"^[^']*\(KeyError in test_seat\.py, line \d+\)[^']*$"):
            attempt()
    output = cli("status", "game", "--as", "mara").output
    assert "KeyError" in output
    assert "traitor" not in output
