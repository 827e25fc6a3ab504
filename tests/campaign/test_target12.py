"""Target-12 and its seven options."""

import pytest

from tests.support.expect import each, pick


@pytest.fixture
def market(target12):
    target12.run("""
        add Lira pc w 40 d 30 i 20 e 35 em 25 deftness 4 actor 3
        add Bram pc merchant 5 tracking 2
        add Trader merchant 3
        define skill Lockpicking cost 27 per 5 max (W+D)/10
    """)
    return target12


def turn_on(table, options):
    for option in options:
        table.run(f"rule {option} on")


def test_the_basic_roll(market):
    roll = market.roll("check lira deftness roll 5 3")
    assert pick(roll, "who level dice total needs outcome") == (
        "Lira",
        4,
        [5, 3],
        12,
        12,
        "success",
    )
    assert market.roll("check lira deftness roll 0 0")["dice"] == [10, 10]


def test_the_nine_difficulties(market):
    names = "very easy,easy,average,challenging,difficult,hard,very hard,formidable,impossible"
    needs = [market.roll(f"odds check lira actor {name}")["needs"] for name in names.split(",")]
    assert needs == [6, 9, 12, 15, 18, 21, 24, 27, 30]


@pytest.mark.parametrize("dice", ["12", "5", "5 11", "1 2 3"])
def test_both_dice_are_typed(market, dice):
    assert "ype" in market.refused(f"check lira deftness roll {dice}")


@pytest.mark.parametrize(
    ("options", "line", "outcome", "rule"),
    [
        ("", "lira deftness roll 4 3", "failure", "on the total"),
        ("", "lira deftness impossible roll 10 9", "success", "automatic success"),
        ("", "bram merchant very easy roll 1 3", "failure", "automatic failure"),
        ("", "lira deftness roll 6 6", "success", "on the total"),
        ("a", "lira deftness impossible roll 10 9", "failure", "Option A"),
        ("a", "lira deftness hard roll 10 9", "success", "Option A"),
        ("a", "lira deftness +1 impossible roll 10 9", "failure", "Option A"),
        ("a", "lira deftness very easy roll 1 3", "failure", "automatic failure"),
        ("a", "bram merchant very easy roll 1 3", "success", "Option A"),
        ("a", "bram merchant roll 1 3", "failure", "Option A"),
        ("a", "bram merchant very easy roll 1 2", "failure", "automatic failure"),
        ("a", "bram merchant -9 impossible roll 9 10", "success", "automatic success"),
        ("ab", "lira deftness roll 6 6", "special", "Option B"),
        ("ab", "lira deftness roll 3 3", "botch", "Option B"),
        ("ab", "lira deftness impossible roll 0 0", "success", "from EL5"),
        ("b", "lira deftness roll 10 10", "success", "from EL5"),
        ("ab", "bram merchant impossible roll 10 10", "special", "Option B"),
        ("ab", "bram merchant very easy roll 2 2", "special", "Option A"),
        ("b", "bram merchant very easy roll 2 2", "botch", "automatic failure"),
        ("ab", "lira lockpicking very easy +10 roll 2 3", "failure", "Option E"),
        ("ab", "lira lockpicking very easy roll 2 4", "success", "on the total"),
        ("ab", "lira lockpicking hard roll 10 10", "botch", "Option E"),
    ],
)
def test_each_result_names_the_rule_that_decided_it(market, options, line, outcome, rule):
    turn_on(market, options)
    result = market.run(f"check {line}")
    assert each(result, "outcome") == [outcome] and rule in result["text"]


def test_the_chances_are_shown_as_a_bar(market):
    turn_on(market, "ab")
    result = market.run("odds check lira deftness")
    assert each(result, "chances") == [{"special": 6, "success": 73, "failure": 18, "botch": 3}]
    assert "█" + "▓" * 15 + "░" * 3 + "·" in result["text"]


def test_the_odds_table_has_every_difficulty(market):
    rows = market.run("table odds lira deftness")["text"].splitlines()[2:]
    assert [row.split()[-1] for row in rows] == [f"{n}%" for n in (94, 94, 79, 55, 28, 10, 3, 3, 3)]


def test_level_titles(market):
    market.run("add Sage axe 0 bow 3 mace 4 sling 6 sword 8")
    titles = ["minimally capable"] * 2 + ["competent", "highly skilled", "master"]
    assert list(market.show("sage")["titles"].values()) == titles


@pytest.mark.parametrize(
    ("options", "words", "expected"),
    [
        ("ab", "hard roll 10 9 5 3", [("success", 0, 22), ("success", 3, 15)]),
        ("ab", "hard roll 8 6 7 5", [("failure", 0, 17), ("success", -1, 15)]),
        ("ab", "hard roll 2 2 7 5", [("botch", 0, 7), ("failure", -3, 13)]),
        ("", "hard roll 2 2 7 5", [("failure", 0, 7), ("success", -1, 15)]),
        ("", "average roll 6 4 4 3", [("success", 0, 13), ("failure", 1, 12)]),
        ("", "roll 1 4 4 3", [("failure", 0, 8), ("failure", 0, 11)]),
    ],
)
def test_option_c_rolls_the_helper_first(market, options, words, expected):
    turn_on(market, options)
    result = market.run(f"check lira deftness challenging help actor {words}")
    assert each(result, "kind") == ["help", "check"]
    assert each(result, "outcome modifier total") == expected


def test_option_c_bonuses_and_their_floor(market):
    names = ("average", "challenging", "difficult", "hard", "very hard", "formidable", "impossible")
    results = [market.run(f"check lira deftness help actor {name} roll 10 10") for name in names]
    assert [each(result, "modifier")[1] for result in results] == [1, 1, 2, 3, 4, 5, 6]
    assert "Average or harder" in market.refused("check lira deftness help actor easy")
    assert "can't help itself" in market.refused("check lira deftness help deftness")


def test_option_c_at_a_difficulty_of_the_campaigns_own(market):
    market.run("define difficulty heroic 33\ndefine help legendary 9")
    assert "`define help heroic N`" in market.refused("check lira deftness help actor heroic")
    assert market.refused("check lira deftness help actor easy").endswith("or impossible.")
    result = market.run("define help heroic 7\ncheck lira deftness help actor heroic roll 10 10")
    assert each(result, "modifier") == [0, 7]


def test_a_stray_word_after_a_skill_points_to_the_verbs_own_help(market):
    assert "`help award`" in market.refused("award lira deftness actor 3")


def test_option_c_preview_marks_the_best_difficulty(market):
    result = market.run("odds check lira deftness help actor hard")
    # Average: 72% of 85 and 28% of 79. Hard: 6% of 94 and 94% of 72.
    assert pick(result["helper_chances"], "average hard") == (83.32, 73.32)
    assert "average 83.32% (best)" in result["text"].replace("\xa0", " ")


def test_a_timed_task_is_doubled_by_a_helper_and_rolled_in_its_last_turn(market):
    assert market.run("check bram tracking takes 3")["ends"] == [3]
    assert pick(market.run("check lira deftness help actor takes 3"), "ends rolls") == ([6], [])
    assert each(market.run("next 3"), "who") == ["Bram"]
    result = market.run("set lira own dice\nnext 9")
    assert result["clock"] == [6] and "Waiting for Lira" in result["text"]
    assert each(market.run("1 2 7 5"), "outcome") == ["failure", "success"]


@pytest.mark.parametrize(
    ("words", "winner", "step"),
    [
        ("roll 6 2 5 3", "Bram", "success"),
        ("roll 6 6 10 9", "Bram", "better outcome"),
        ("roll 3 3 1 4", "Trader", "better outcome"),
        ("handicap 2 roll 6 4 9 3", "Trader", "higher dice"),
        ("hard roll 2 3 2 4", "Trader", "higher dice"),
        ("roll 7 5 8 4", "Bram", "higher EL"),
    ],
)
def test_option_d_says_which_step_decided(market, words, winner, step):
    turn_on(market, "ab")
    result = market.run(f"oppose bram merchant vs trader merchant {words}")
    assert pick(result, "winner decided_by") == (winner, step)


def test_option_d_handicaps_both_sides_and_may_be_drawn(market):
    result = market.run("oppose lira actor vs trader merchant handicap 2 roll 8 4 7 5")
    assert each(result, "total needs") == [(13, 12), (13, 12)] and result["winner"] is None
    # Equal sides draw on equal sums, which is 670 throws in 10,000.
    chances = market.run("odds oppose lira actor vs trader merchant")["chances_to_win"]
    assert chances == {"Lira": 46.65, "Trader": 46.65}


def test_option_e_levels(market):
    assert market.roll("odds check lira lockpicking")["level"] == 0
    roll = market.roll("check lira fast talk roll 9 5")
    assert pick(roll, "level total outcome") == (-2, 12, "success")


def test_option_e_asks_for_what_is_missing_by_name(market):
    assert "Will and Dexterity" in market.refused("check bram lockpicking")
    assert "`define skill Tracking" in market.refused("check lira tracking")


@pytest.mark.parametrize(
    ("words", "awards"),
    [
        ("roll 9 4 d6 5", {"deftness": 5}),
        ("unusual stress roll 9 4 d6 6 6 5", {"deftness": 17}),
        ("riskless roll 9 4", {}),
        ("stress riskless roll 9 4 d6 2", {"deftness": 2}),
        ("roll 1 4 d6 5", {}),
        ("unusual help actor average roll 6 4 7 5 d6 3 4", {"deftness": 4, "actor": 3}),
        ("help actor roll 1 4 7 5 d6 4", {"deftness": 4}),
    ],
)
def test_option_f_awards_are_undone_with_their_roll(market, words, awards):
    assert market.run(f"rule f on\ncheck lira deftness {words}")["awards"] == awards
    assert market.show("lira")["expertise"] == awards
    market.run("undo")
    assert market.show("lira")["expertise"] == {}


def test_option_f_has_no_die_to_type_for_a_riskless_task(market):
    market.run("rule f on")
    assert "leave `d6` out" in market.refused("check lira deftness riskless roll 9 4 d6 3")


def test_option_f_is_off_until_chosen(market):
    assert market.run("check lira deftness roll 9 4")["awards"] == {}
    assert "`rule f on`" in market.refused("check lira deftness roll 9 4 d6 3")


def test_training_costs_the_rate_times_the_level_up_to_the_maximum(market):
    market.run("rule f on\ncheck lira deftness unusual stress roll 9 4 d6 6 6 5")
    market.run("check lira deftness unusual help actor roll 6 4 7 5 d6 3 4")
    assert "costs 25" in market.refused("train lira deftness")
    market.run("check lira deftness roll 9 4 d6 5\ntrain lira deftness")
    sheet = market.show("lira")
    assert (sheet["skills"]["deftness"], sheet["expertise"]) == (5, {"deftness": 1, "actor": 3})
    market.run("set lira deftness 7")
    assert "allows EL7" in market.refused("train lira deftness")


def test_untrained_earnings_pay_off_the_initial_cost(market):
    earn = "check lira lockpicking unusual stress roll 9 8 d6 5 5 4"
    assert market.roll(f"rule f on\n{earn}\n{earn}")["level"] == 1
    market.run("train lira lockpicking")
    assert pick(market.show("lira"), "skills expertise") == (
        {"deftness": 4, "actor": 3, "lockpicking": 3},
        {"lockpicking": 1},
    )


def test_option_g_shows_the_player_only_her_die_until_revealed(market):
    result = market.session.execute("check bram tracking unsure roll 8 1")
    assert each(result.as_json(), "dice total outcome") == [([8, 1], 11, "failure")]
    assert list(result.entry.events[0].told.values()) == ["Bram, Tracking: your die shows 8"]
    (told,) = market.session.execute("reveal bram tracking").entry.events[0].told.values()
    assert "8+1" in told and "failure" in told
    assert "nothing to reveal" in market.refused("reveal bram")


def test_option_g_rolls_the_referees_die_and_holds_the_award_back(market):
    roll = market.roll("rule f on\ncheck lira deftness unsure very easy roll 9 d6 4")
    lira = next(iter(market.state.figures.values()))
    assert roll["dice"][0] == 9 and lira.expertise == {}
    assert "4 more wait" in market.refused("train lira deftness")
    market.run("reveal lira")
    assert market.state.figures[lira.id].expertise == {"deftness": 4}


def test_tasks_and_effects_run_on_plain_turns(market):
    assert market.run("effect lira drunk -2 for 2 turns\ndo lira search 3")["ends"] == [3]
    assert market.roll("odds check lira actor")["modifier"] == -2
    assert [market.run("next event")["clock"] for _ in range(2)] == [[3], [4]]
    assert market.roll("odds check lira actor")["modifier"] == 0
