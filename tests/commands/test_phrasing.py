"""Lines as referees really type them: read rightly or refused, and never misread."""

import pytest

from tests.support.expect import pick


@pytest.mark.parametrize(
    ("natural", "plain"),
    [
        ("CHECK Don DRI Easy", "check donovan driving easy"),
        ("check don driving −5 –2", "check donovan driving -5 -2"),
        ("check don obs at dusk", "check donovan observation dusk"),
        ("check don obs in fog", "check donovan observation smoke"),
        ("check don traps at dusk untrained", "check donovan traps dusk untrained"),
        ("check don obs night full moon", "check donovan observation full moon"),
        ("check don obs range 1,000 hexes", "check donovan observation range 1000"),
        ("oppose don obs against g1 per", "oppose donovan observation vs guard1 perception"),
        ("watch don the truck", "watch donovan truck"),
        ("shoot josey at g1 aim 3", "shoot josey guard1 aim 3"),
        ("arm don with the uzi", "arm donovan uzi"),
        ("arm don mp5", "arm donovan hk mp5"),
        ("range from gate to hut 12", "range gate hut 12"),
        ("move josey 10 hexes to the hut", "move josey to hut"),
        ("do josey cut fence 8 actions", "do josey cut fence 8"),
        ("do josey cut fence for 8", "do josey cut fence 8"),
        ("effect don dazzled on sight -5", "effect donovan dazzled -5 on sight"),
        ("effect don dazzled for a phase", "effect donovan dazzled for 4 impulses"),
        ("effect don ill -1 for 5 mins", "effect donovan ill -1 for 300 seconds"),
        ("noise josey shout for hut tog", "noise josey shout for guard1-3 together"),
        ("add Sentry x 3 ca 4", "add Sentry x3 ca 4"),
        ("add Sentry 3x ca 4", "add Sentry x3 ca 4"),
        ("set josey per 2 gun 3", "set josey perception 2 gun combat 3"),
        ("check don obs range 50 yards", "check donovan observation range 25"),
        ("check don obs range 300ft", "check donovan observation range 50"),
        ("range gate hut 100 metres", "range gate hut 54.7"),
        ("move josey back to hut", "move josey to hut"),
        ("move josey 3 down towards hut", "move josey 3 toward hut"),
        ("move josey 3 back", "move josey 3 backward"),
        ("move josey 7 yds crouching", "move josey 4 low crouch"),
        ("move josey 2 on hands and knees", "move josey 2 hands and knees"),
        ("add Sentry line with the uzi silenced", "add Sentry line uzi silenced"),
        ("add Sentry m16 perception 3", "add Sentry m16a2 perception 3"),
        ("wound guard1 40 in the left thigh", "wound guard1 40 left thigh"),
        ("watch don at a truck", "watch donovan truck"),
        ("shoot guard1 gate aim 2", "shoot guard1 josey aim 2"),
        ("rename g1 to Sergeant Voss", 'rename guard1 "Sergeant Voss"'),
    ],
)
def test_two_ways_to_say_one_thing(raid, natural, plain):
    assert raid.run(f"odds {natural}") == raid.run(f"odds {plain}")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("", "`help` lists them"),
        ("chekc don driving", "did you mean check?"),
        ("s josey", "type more of it"),
        ("check don", "as in `check donovan driving easy`"),
        ("check don drivng", "did you mean Driving?"),
        ("check don drive", "did you mean Driving?"),
        ("check don driving 5", "+5 or -5"),
        ("check don driving very", "very easy or very difficult"),
        ("check don driving easy difficult", "given twice"),
        ("check don driving roll 3 7", "at most 1"),
        ("check don obs dusk full moon", "keep one"),
        ("check don obs range 50 furlongs", "'furlongs'"),
        ("add Big Jim driving 3", "'jim' before Driving is no option"),
        ("add Sentry at north gate perception 2", "'gate' before Perception is no option"),
        ("set guard1 helmet 4", "'helmet' is not a skill"),
        ("set guard1 agl 12", "did you mean agi?"),
        ("set guard1 mara 3", "Mara is in this scene"),
        ("set guard1 hit points 12", "that is a wound"),
        ("set don driving level 4", "'level' after Driving is no option"),
        ("add Sentry akm uzi", "is given twice"),
        ("wound guard1 20 secret", "not a part of the body"),
        ("shoot josey guards aim 2", "name Guard1, Guard2 or Guard3"),
        ("range party party 3 miles", "'miles'"),
        ("undo 400", "only 21 commands to undo"),
        ("spot don g1 not prone", "'not'"),
        ("shoot josey g1 3", "`aim 3`"),
        ("shoot josey g1 aim 3 from cover", "'from'"),
        ("oppose josey stealth g1 perception", "`vs`"),
        ("set don driving 21", "from 0 to 20"),
        ("set don driving +1", "no sign"),
        ("set don str +2", "no sign"),
        ("add Sentry ca 4 combat 3", "Combat Actions is given twice"),
        ("add Sentry ca: 4", "Leave out the ':'"),
        ("add Sergeant Voss ca 4", "goes in quotes"),
        ("do josey turn 60", "turn 60-120 deg or turn 60 deg in firing stance"),
        ("do josey dig", "number of actions"),
        ("do josey reload", "`reload`"),
        ("effect don dazzled 5", "with a sign"),
        ("effect don dazzled - 5", "with a sign"),
        ("effect don dazzled-5", "with a sign"),
        ("effect don dazzled on sihgt -5", "did you mean sight?"),
        ("noise josey pistol", "silenced pistol or 9mm pistol"),
        ("noise josey bagpipes", "`define sound`"),
        ("roll josey 37", "end its line with `roll`"),
    ],
)
def test_a_refusal_says_how_to_put_it_right(raid, line, advice):
    assert advice in raid.refused(line)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("check mara defntess", "did you mean Deftness?"),
        ("check mara deftness hrad", "did you mean hard?"),
        ("check mara dagger", "dagger (fight) or dagger (throw)"),
        ("check guards merchant d6 5", "one check"),
        ("oppose mara merchant hard vs g1 merchant", "line's end"),
        ("rule c on", "a, b or f"),
        ("set mara deftness points 12", "'points' after Deftness is no option"),
        ("oppose mara merchant vs guards merchant d6 5", "one check or contest"),
    ],
)
def test_a_target12_refusal_says_how_to_put_it_right(market, line, advice):
    assert advice in market.refused(line)


def test_a_new_skill_is_always_pointed_out(raid):
    assert "a new skill: did you mean Perception?" in raid.run("set josey percepton 2")["text"]
    assert "Boots 4 (a new skill)" in raid.run("set josey boots 4")["text"]
    assert "new skill" not in raid.run("set mara boots 2")["text"]


def test_quotes_make_a_skill_of_any_word(raid):
    raid.run('set josey "helmet" 4 "horse driving" 2')
    assert pick(raid.show("josey")["skills"], "helmet") == (4,)
    assert raid.roll("odds check josey horse driving")["total"] == 7


@pytest.mark.parametrize(
    "skill", ["first aid", "light weapons", "running", "military vehicle identification"]
)
def test_any_other_new_skill_is_taken_as_it_is(raid, skill):
    assert "did you mean" not in raid.run(f"set josey {skill} 3")["text"]
    assert pick(raid.roll(f"odds check josey {skill}"), "skill total") == (skill, 9)


def test_a_new_skill_may_begin_as_several_known_ones_do(market):
    assert '`define skill "Heavy Flail"' in market.refused("check mara heavy flail")
    assert market.roll("set mara heavy flail 2\nodds check mara heavy flail")["level"] == 2


def test_hyphens_may_be_typed_as_spaces(market):
    market.run("set mara hand to hand 3")
    assert market.roll("odds check mara hand to hand hard")["skill"] == "hand-to-hand"
    assert market.show("mara")["skills"]["hand-to-hand"] == 3


def test_not_takes_a_posture_away_and_adds_nothing(raid):
    before = raid.state.figures
    raid.run("set don prone braced speed 2\nset don not prone not braced not moving")
    assert raid.state.figures == before


def test_quotes_keep_numbers_and_keywords_in_an_effects_name(raid):
    raid.run('effect don "high on stim 2" +1')
    assert raid.show("don")["effects"] == ["high on stim 2 +1"]


def test_weather_that_ends_the_moonlight_says_so(raid):
    assert "That ends the full moon" in raid.run("light full moon\nlight fog")["text"]


def test_free_text_is_kept_as_typed(raid):
    assert raid.run('say "Halt!" he cries, -5')["text"] == 'To all: "Halt!" he cries, -5'


def test_like_copies_the_sheet_and_not_what_has_befallen_it(raid):
    raid.run("add Relief like guard4 perception 5")
    relief, model = raid.show("relief"), raid.show("guard4")
    same = "weapon rounds combat_actions knockout_value side place characteristics"
    assert pick(relief, same) == pick(model, same)
    assert relief["skills"] == model["skills"] | {"perception": 5}
    assert pick(relief, "damage down") == (0, False)


def test_undo_and_redo_take_a_number(raid):
    before = raid.state
    raid.run("wound mara 1\nwound mara 2\nwound mara 4")
    assert raid.run("undo 3")["text"].count("Undid") == 3
    assert raid.state == before
    raid.run("redo 2")
    assert raid.show("mara")["damage"] == 3
    assert "only 1 command to redo" in raid.refused("redo 2")


def test_a_wound_keeps_the_place_typed(raid):
    assert "takes 40 damage (neck)" in raid.run("wound mara 40 neck")["text"]
    assert "40 damage (neck)" in raid.run("show mara")["text"]
