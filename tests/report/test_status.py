import json

from tests.support.stage import STAGES
from tests.support.table import cli


def test_the_referee_sees_everyone_and_what_is_owed(phoenix):
    phoenix.run(STAGES["phoenix"])
    needs = phoenix.show("mara")["attempt"]["needs"]
    heading, *rows, owed = cli("status", "game").stdout.splitlines()
    assert heading == "game · Scene 1 · Phase 1 · Impulse 1 · Count 1 of 2"
    names = ["Josey", "Donovan", "Mara", "Guard1", "Guard2", "Guard3", "Guard4", "Truck"]
    names += ["Rover", "Keeper"]
    assert [row[2:].split()[0] for row in rows] == names
    assert [row[0] for row in rows] == [*">>>>>>  >>"]
    assert owed == f"Owed: Mara {needs:02}"
    facts = json.loads(cli("status", "game", "--json").stdout)
    assert [each["name"] for each in facts["characters"]] == names
    assert facts["owed"] == [{"who": "Mara", "kind": "identify", "needs": f"{needs:02}"}]


def test_a_player_sees_the_party_and_her_own_sheet(target12):
    target12.run("add Mara pc actor 3\nadd Bram pc\ndown bram\ncheck mara actor takes 1")
    assert cli("status", "game", "--as", "ma").stdout.splitlines() == [
        "game · Mara · Turn 1",
        "Party: Mara (to roll); Bram (down)",
        "Doing: Actor 0/1, ends turn 1",
        f"Skills: Actor EL3 ({target12.show('mara')['titles']['actor']})",
        "You owe: Actor roll, needs 12",
    ]
    facts = json.loads(cli("status", "game", "--as", "party", "--json").stdout)
    assert (facts["seat"], facts["clock"], facts["sheet"], facts["owed"]) == (None, [1], [], [])
