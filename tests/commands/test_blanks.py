"""Any verb's declaration makes a form that picking alone can fill."""

from random import Random

import pytest

from actioncount.commands.parser.blanks import Blanks
from tests.support.stage import STAGES, set_stage


def filled(table, verb, picks):
    """Return the line made by picking these labels, each under its blank's label."""
    blanks = Blanks(table.session.world, table.session.language.verbs[verb])
    for label, wanted in picks.items():
        blank = next(blank for blank in blanks.all if blank.label.split("/")[0] == label)
        for each in wanted:
            offered = {pick.label: pick.text for pick in blanks.picks(blank)}
            blank.text = f"{blank.text} {each}" if each.isdigit() else offered[each]
    return blanks.line


@pytest.mark.parametrize(
    ("picks", "line"),
    [
        ({"Who": ["Josey", "Mara"]}, "aid Mara"),
        ({"Who": ["Josey", "and", "Mara"]}, "aid Josey and Mara"),
        ({"Who": ["Mara"], "Posture": ["prone"]}, "set Mara prone"),
        ({"Time": ["1", "hour"]}, "wait 1 hour"),
        ({"Who": ["Mara"], "Stat": ["will", "9", "health", "8"]}, "set Mara will 9 health 8"),
        ({"Who": ["Mara"], "At": ["gate"]}, "set Mara at gate"),
        ({"Who": ["Josey"], "Grenade": ["M67"], "At": ["hut"]}, "throw Josey M67 at hut"),
        (
            {"Who": ["Mara"], "Target": ["Truck"], "+N or -N": ["5"], "Range": ["30"]},
            "spot Mara Truck +5 range 30",
        ),
        ({"Who": ["Mara"], "Range": ["30"]}, "spot Mara"),
    ],
)
def test_picks_write_the_line(raid, picks, line):
    assert filled(raid, line.split()[0], picks) == line


@pytest.mark.parametrize("system", STAGES)
def test_no_blank_of_any_verb_fails_whatever_it_holds(request, system):
    session, random = set_stage(request.getfixturevalue(system), system).session, Random(15)
    for verb in session.language.verbs.values():
        blanks = Blanks(session.world, verb)
        for blank in blanks.all * 2:
            assert blank.label
            for text in ("3", "-2", "4,5", '"', "zz zz", ",", "and", "x", ""):
                blank.text = text
                assert all(pick.text for pick in blanks.picks(blank))
            for _ in range(3):
                if picks := blanks.picks(blank):
                    blank.text = random.choice(picks).text
                blanks.wanted(blank)
            assert blanks.line.split()[0] == verb.name
