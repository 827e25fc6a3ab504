"""The map pane: where it shows, what it draws, and how it follows play."""

import subprocess
import sys
import time

import pytest
from textual import events

from actioncount.session import Session
from actioncount.ui.combat.screen import CombatScreen
from actioncount.ui.review.screen import ReviewScreen
from tests.support.keys import ESC, F7, RIGHT
from tests.support.screens import driving
from tests.support.terminal import ACTIONCOUNT, Terminal

WIDE = (160, 50)


def braille_in(driver):
    return sum("⠀" < character <= "⣿" for character in driver.text)


@pytest.mark.parametrize("size", [WIDE, (100, 40)])
async def test_with_room_the_map_shows_with_the_roster_and_the_log(raid, size):
    async with driving(CombatScreen(raid), size) as ui:
        assert all(part in ui.text for part in ("g3→", "t←", "▶ Josey", "Mara studies"))
        await ui.press("f7", "f7")
        assert "g3→" not in ui.text and "Guard1" in ui.text


async def test_on_a_small_screen_it_is_one_key_away_and_the_prompt_stays_live(yard):
    async with driving(CombatScreen(yard.session)) as ui:
        assert "V→" not in ui.text and "F7 map" in ui.text
        await ui.press("f7")
        before = ui.find("V→")
        await ui.press(*"move vik 4,6", "enter", "enter", "enter")
        assert ui.find("V→")[0] > before[0]
        await ui.press("down")
        assert "V→" not in ui.text and "Attention" in ui.text
        await ui.press("escape")
        assert "V→" in ui.text


@pytest.mark.parametrize("turn_away", ["typing", "escape", "f7", "click"])
async def test_on_a_small_screen_the_log_rises_over_the_map_to_show_all_the_news(yard, turn_away):
    yard.run("rule senses manual")
    async with driving(CombatScreen(yard.session)) as ui:
        await ui.press("f7", "escape")
        ruler, vik = ui.text.splitlines()[1], ui.find("V→")
        await ui.enter("check everyone observation untrained")
        assert all(f"{name}, " in ui.text for name in ("Vik", "Big Jim", "Guard1", "Guard2"))
        assert "more event" not in ui.text and "Esc shows the whole map" in ui.text
        assert ui.text.splitlines()[1] == ruler and ui.text.splitlines()[22].startswith(" >")
        if turn_away == "click":
            await ui.click((40, 1))
        else:
            await ui.press("n" if turn_away == "typing" else turn_away)
        assert "Vik, untrained" not in ui.text and ui.find("V→") == vik


async def test_a_pane_that_was_hidden_comes_back_up_to_date(yard):
    async with driving(CombatScreen(yard.session)) as ui:
        await ui.press("f7", "escape")
        await ui.enter("do vik dig 9")
        await ui.press("f7", "f7")
        assert "dig" in ui.text.splitlines()[2]
        await ui.enter("set vik facing south")
        await ui.press("f7")
        assert "V↓" in ui.text


async def test_with_no_map_the_key_says_how_to_start_one(phoenix):
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.press("f7")
        assert "`place gate 10,10`" in ui.text and "F7" not in ui.text
        await ui.enter("add Vik pc at 3,3")
        assert "Click a figure" in ui.text
        await ui.press("f7")
        assert "[V]" in ui.text


def test_a_scene_with_no_map_loads_none_of_the_drawing(phoenix):
    script = f"""
import asyncio, pathlib, sys
from actioncount.session import Session
from actioncount.ui.combat.screen import CombatScreen
from tests.support.screens import driving
async def main():
    async with driving(CombatScreen(Session(pathlib.Path({str(phoenix.folder)!r}))), {WIDE}):
        print("actioncount.report.map.picture" in sys.modules)
asyncio.run(main())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


async def test_a_missing_terrain_file_is_a_message(raid):
    for path in (raid.store.folder / "terrain").iterdir():
        path.unlink()
    async with driving(CombatScreen(Session(raid.store.folder)), WIDE) as ui:
        await ui.press("f7", "right", "tab", "enter", "plus", "shift+up", "f9", "f2")
        assert " ! " in ui.text and "Restore" in ui.text
        await ui.press("q", "escape")
        await ui.enter("remove map")
        assert "g3→" in ui.text


async def test_the_keys_go_back_to_the_prompt_if_the_map_goes(phoenix):
    phoenix.run("add Vik pc at 3,3")
    async with driving(screen := CombatScreen(phoenix.session)) as ui:
        await ui.press("f7")
        Session(phoenix.folder).execute("undo")
        await ui.shows("Nobody is here yet")
        assert screen.focused is screen.prompt


@pytest.mark.parametrize("line", ["wall 2,2 to 9,2", "place pit 6,3 radius 1", "spot vik guard1"])
async def test_a_line_is_drawn_as_it_is_typed_and_goes_with_it(yard, line):
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        bare = braille_in(ui)
        await ui.type(line)
        assert braille_in(ui) > bare + 10
        await ui.press("escape")
        assert braille_in(ui) == bare


async def test_a_route_is_drawn_before_enter_and_stays_once_queued(yard):
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        await ui.type("move vik to 7,6")
        assert (ui.text.count("•"), ui.text.count("◆"), ui.text.count("!")) == (3, 1, 1)
        await ui.press("enter")
        assert (ui.text.count("•"), ui.text.count("◆"), ui.text.count("×")) == (4, 0, 1)


async def test_a_blocked_line_of_fire_is_crossed_at_the_wall_and_red_beyond(yard):
    yard.run("wall 7,4 to 7,9")
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        await ui.type("shoot vik guard1 aim 2")
        x, y = ui.find("✗")
        assert y == ui.find("V→")[1] and ui.text.splitlines()[y - 1][x] == "⣿"
        assert ui.style_at((x - 3, y)).color.name == "#87d787"
        assert "#ff8787" in {ui.style_at((x + gap, y)).color.name for gap in (2, 3)}


@pytest.mark.parametrize("target", ["502,700", "702,500"])
async def test_a_shot_of_200_hexes_fits_the_smallest_screen(phoenix, target):
    phoenix.run(f"add Vik pc ca 4 m16a2 at 502,500 facing east\nadd Sniper at {target} facing west")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.press("f7")
        assert "V→" in ui.text and "s←" in ui.text
        await ui.press(*["plus"] * 5, "escape")
        assert "1 out of view" in ui.text
        await ui.type("shoot vik sniper aim 2")
        assert "V→" in ui.text and "s←" in ui.text
        await ui.press("escape")
        assert "s←" not in ui.text


async def test_the_view_follows_someone_who_walks_off_its_edge(phoenix):
    phoenix.run("add Vik pc ca 24 at 3,3\nmove vik to 60,3")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.press("f7", "escape")
        await ui.enter("next 2 phases")
        assert "V→" in ui.text


async def test_panning_by_key_or_drag_and_home(yard):
    async with driving(CombatScreen(yard.session)) as ui:
        await ui.press("f7")
        home = ui.find("g1←")
        await ui.press("shift+right")
        assert ui.find("g1←") == (home[0] - 19, home[1])
        await ui.press("home")
        assert ui.find("g1←") == home
        await ui.pilot.mouse_down(offset=(40, 8))
        await ui.pilot._post_mouse_events([events.MouseMove], offset=(33, 8), button=1)
        assert ui.find("g1←") == (home[0] - 7, home[1])


async def test_the_caption_describes_the_cursors_hex(yard):
    async with driving(CombatScreen(yard.session)) as ui:
        await ui.press("f7", "enter", "tab", "right")
        assert "14,3 · hut · shut door · 14 hexes from Vik, out of sight" in ui.text


@pytest.mark.parametrize("theme", [[], ["f8"]], ids=["dark", "light"])
async def test_sides_and_light_differ_in_colour(raid, theme):
    raid.execute("add Nomad side herders at 8,5 facing south")
    async with driving(CombatScreen(raid), WIDE) as ui:
        await ui.press(*theme)
        tokens = [ui.style_at(ui.find(label)) for label in ("O,↑", "g3→", "n↓")]
        assert len({style.color for style in tokens}) == 3
        assert all(style.reverse for style in tokens)
        assert not ui.style_at(ui.find("g1✖")).reverse
        assert len({ui.style_at(ui.find(text)).bgcolor for text in ("☼", "store", "scrub")}) == 3


async def test_the_overlays_show_sight_and_then_exposure(yard):
    def ground_beside(label, gap):
        x, y = ui.find(label)
        return ui.text.splitlines()[y].ljust(160)[x + gap]

    async with driving(CombatScreen(yard.session), WIDE) as ui:
        await ui.press("f9")
        await ui.shows("Vik sees\n")
        assert (ground_beside("V→", 4), ground_beside("V→", -4)) == ("∘", " ")
        await ui.press("f9")
        await ui.shows("Vik's exposure\n")
        assert (ground_beside("g1←", -4), ground_beside("g1←", 8)) == ("!", "·")
        await ui.enter("set guard1 facing east")
        await ui.shows("Vik's exposure\n")
        assert (ground_beside("g1→", -4), ground_beside("g1→", 8)) == ("·", "!")
        await ui.press("f9")
        assert "!" not in ui.text


async def test_typing_goes_on_while_an_overlay_is_being_worked_out(yard, monkeypatch):
    def endless(*args):
        while True:
            args[-1].check()
            time.sleep(0.001)

    async with driving(CombatScreen(yard.session), WIDE) as ui:
        with monkeypatch.context() as slowed:
            slowed.setattr("actioncount.campaign.phoenix.senses.shading.exposure", endless)
            await ui.press("f9", "f9", *"note")
            assert "Vik's exposure…" in ui.text and ui.prompt == "note"
        await ui.press("s")
        await ui.shows("Vik's exposure\n")


async def test_review_shows_the_map_as_it_stood(yard):
    yard.run("rule senses manual\nmove vik to 6,6\nnext phase")
    async with driving(ReviewScreen(yard.session)) as ui:
        await ui.press("m")
        arrived = ui.find("V→")
        assert "•" in ui.text and "The map after entry 10" in ui.text
        await ui.press("up")
        assert ui.find("V→") == (arrived[0] - 8, arrived[1])
        await ui.press("m")
        assert "The roster after entry 9" in ui.text


@pytest.mark.parametrize("size", [(20, 6), (3, 40), (40, 12), (250, 70)])
async def test_the_map_survives_odd_sizes(raid, size):
    async with driving(CombatScreen(raid), size) as ui:
        await ui.press("f7", "enter", "down", "minus", "f9", "enter", "escape", "f2", "m", "q")
        await ui.pilot.resize_terminal(*WIDE)
        await ui.press("f7", "home")
        assert "g3→" in ui.text


def test_only_what_changed_is_sent_and_the_screen_ends_as_a_fresh_one_would(raid):
    def play():
        return Terminal([*ACTIONCOUNT, "play", raid.store.folder], cols=160, rows=50)

    def map_cells(terminal):
        cells = (terminal.screen.buffer[y][x] for y in range(1, 34) for x in range(160))
        return [(cell.data, cell.bg, cell.reverse, cell.data.strip() and cell.fg) for cell in cells]

    with play() as terminal:
        terminal.wait_for("g3→", "Owed:")
        terminal.settle()
        sent = len(terminal.raw)
        for count in ("Count 2 of 2", "Impulse 2", "Impulse 3"):
            terminal.send("\r", until=count)
        assert b"scrub" not in terminal.raw[sent:] and b"^   ^" not in terminal.raw[sent:]
        with play() as fresh:
            fresh.wait_for("g3→", "⏎ next")
            fresh.settle()
            assert map_cells(terminal) == map_cells(fresh)
        terminal.send(F7, until="· Josey")
        assert terminal.send(RIGHT).nbytes < 600
        assert terminal.idle(0.3) == 0


def test_the_log_rises_and_sinks_without_the_map_being_sent_again(yard):
    yard.run("rule senses manual")
    with Terminal([*ACTIONCOUNT, "play", yard.folder]) as terminal:
        terminal.wait_for("F7 map")
        terminal.send(F7, until="V→")
        terminal.send("check everyone observation untrained", quiet=0.3)
        sent = len(terminal.raw)
        terminal.send("\r", until="Esc shows the whole map")
        terminal.send(ESC)
        to_the_top_ruler = b"\x1b[2;1H"
        assert to_the_top_ruler in terminal.raw[:sent]
        assert to_the_top_ruler not in terminal.raw[sent:]


async def test_the_cursor_goes_along_with_the_figure_that_it_is_on(yard):
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        await ui.press("f7", "escape")
        await ui.enter("move vik to 5,6")
        await ui.enter("next phase")
        assert "[V→]" in ui.text and "5,6 · Vik" in ui.text
        await ui.press("f7", "up", "escape")
        await ui.enter("move vik to 8,6")
        await ui.enter("next phase")
        assert "[V" not in ui.text and " 5,5\n" in ui.text
