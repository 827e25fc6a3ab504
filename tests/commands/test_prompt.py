"""What the prompt offers while a line is being typed."""

import pytest

from tests.support.stage import set_stage
from tests.support.table import Table


@pytest.mark.parametrize(
    ("line", "endings"),
    [
        ("che", ["check"]),
        ("check do", ["check Donovan"]),
        ("check don dr", ["check don driving"]),
        ("check don driving very ", [f"check don driving very {w}" for w in ("easy", "difficult")]),
        ("down g2", ["down Guard2"]),
        ("noise josey sil", ["noise josey silenced pistol"]),
        ("light full m", ["light full moon"]),
        ("odds spo", ["odds spot"]),
        ("lift mara ", ["lift mara winded"]),
        ("say any", []),
    ],
)
def test_completion(raid, line, endings):
    assert raid.session.complete(line) == endings


def test_a_name_with_spaces_is_completed_in_quotes(raid):
    raid.run("rename g1 Sergeant Voss")
    assert raid.session.complete("show serg") == ['show "Sergeant Voss"']


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("check don dri easy", "odds", "Driving 9 + easy 5 = 14 → needs 52 or less (53%)"),
        ("check don ", "usage", "Next: a skill"),
        ("check don driving very", "usage", "very easy or very difficult"),
        ("check nobody ", "problem", "not a name"),
        ("do josey open door", "outcome", "ends 1.2.1"),
        ("noise josey rifle", "odds", "Chance that anyone hears"),
        ("shoot josey g1", "odds", "Aim"),
        ("55", "odds", "Mara: Vehicle Identification 11"),
        ("next", "usage", "move the clock on"),
    ],
)
def test_preview(raid, line, kind, words):
    hint = raid.session.preview(line)
    assert hint.kind == kind and words in hint.lines[0]


def test_previews_and_odds_use_up_no_dice_and_change_nothing(raid, saves):
    twin = Table.new(saves / "twin", "phoenix")
    set_stage(twin, "phoenix")
    for line in ("check don driving", "next phase", "down guards", "undo", "wait 1 hour"):
        raid.session.preview(line)
        raid.run(f"odds {line}")
    assert raid.run("next 3 phases") == twin.run("next 3 phases")
    assert raid.state == twin.state
