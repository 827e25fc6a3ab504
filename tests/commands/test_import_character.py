"""A character saved by Chaplain4's Phoenix-Command."""

import json

import pytest

NUMBERS = {"strength": 15, "intelligence": 9, "will": 14, "health": 12, "agility": 11}
KIT = [
    ("9mm Parabellum AP", "AmmoType", 1.3),
    ("Uzi", "Weapon", 9),
    ("9mm Parabellum AP", "AmmoType", 1.3),
    ("M67 Frag Grenade", "Grenade", 0.9),
    ("M67 Frag Grenade", "Grenade", 0.9),
    ("PASGT Helmet", "Armor", 3.3),
]


@pytest.fixture
def line(tmp_path):
    def write(kit=KIT, kind="phoenix_command_character", **more):
        equipment = [dict(zip(("gear_ref", "gear_type", "weight"), k, strict=True)) for k in kit]
        character = {"name": "Ruta", "gun_combat_skill_level": 3, "equipment": equipment}
        saved = {"file_kind": kind, "schema_version": 1, "character": character | NUMBERS | more}
        (path := tmp_path / "ruta.json").write_text(json.dumps(saved))
        return f"import {path}"

    return write


def test_it_makes_the_character_that_typing_would(phoenix, line):
    phoenix.run("add Typed str 15 int 9 wil 14 hlt 12 agi 11 gun combat 3")
    phoenix.run("give typed uzi ap magazines 2, m67 x2, pasgt helmet")
    phoenix.run(line())
    typed, read = phoenix.state.figures.values()
    for field in ("stats", "skills", "arms", "stowed", "worn", "carried", "combat_actions"):
        assert getattr(read, field) == getattr(typed, field)
    assert "1 unchanged" in phoenix.run(line())["text"]


def test_unknown_kit_still_weighs_and_wounds_are_pointed_out(phoenix, line):
    text = phoenix.run(line([*KIT, ("Tuba", "Gear", 20)], physical_damage_total=35))["text"]
    assert "Left out Tuba" in text and "35 points of damage" in text
    assert phoenix.show("ruta")["characteristics"]["load"] == 36.7


def test_what_is_refused(phoenix, line):
    assert "file_kind" in phoenix.refused(line(kind="phoenix_command_map"))
    assert "character.will" in phoenix.refused(line(will="high"))
    assert "Strength is a number from 1 to 99" in phoenix.refused(line(strength=0))


def test_target12_has_no_use_for_it(target12, line):
    assert "Only a Phoenix Command" in target12.refused(line())
