import pytest

from actioncount.report.log import Query, plain_lines, walk


@pytest.fixture
def game(phoenix):
    phoenix.run("""
        add Zoë pc stealth 4
        add Guard perception 2
        oppose zoe stealth vs guard perception roll 00 99
        check guard perception secret roll 00
        next
        scene Roof
        say first
        undo
        say second
    """)
    return phoenix


def picked(table, **filters):
    return list(walk(table.session.store.history, Query(**filters), pytest.fail))


def numbers(table, **filters):
    return [logged.entry.seq for logged in picked(table, **filters)]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, [1, 2, 3, 4, 5, 6, 7, 8, 9]),
        ({"text": "STEALTH zoe"}, [1, 3]),
        ({"text": "secret"}, [4]),
        ({"text": ".*"}, []),
        ({"kind": "say"}, [7, 9]),
        ({"outcome": "success"}, [3, 4]),
        ({"outcome": "failure"}, [3]),
        ({"scene": 2}, [6, 7, 8, 9]),
        ({"scene": 2, "undone": False}, [6, 9]),
        ({"scene": 1, "quiet": False}, [1, 2, 3, 4]),
    ],
)
def test_filters(game, filters, expected):
    assert numbers(game, **filters) == expected


def test_an_outcome_is_the_chosen_characters_own(game):
    (zoe,) = game.session.world.party
    assert numbers(game, figure=zoe.id) == [1, 3]
    assert numbers(game, figure=zoe.id, outcome="success") == [3]
    assert numbers(game, figure=zoe.id, outcome="failure") == []


def test_a_players_search_looks_only_at_her_own_words(game):
    (zoe,) = game.session.world.party
    assert len(picked(game, viewer=zoe.id, text="stealth")) == 1
    for word in ("guard", "oppose", "roof", "first"):
        assert picked(game, text=word)
        assert not picked(game, viewer=zoe.id, text=word)


def test_plain_lines_head_each_scene_and_mark_what_is_secret_or_undone(game):
    lines = list(plain_lines(picked(game)))
    assert [line for line in lines if line.startswith("==")] == ["== Scene 1 ==", "== Roof =="]
    assert lines[4].startswith("1.1.1   (secret) Guard, Perception")
    assert "1.1.1   (undone) To all: first" in lines
