"""Two campaigns that differ only in what she can't know give her the same screen, for any keys."""

from random import Random

import pytest

from actioncount.seat import Seat
from actioncount.session import Session
from actioncount.ui.seat.screen import SeatScreen
from tests.support.player import everything
from tests.support.screens import driving
from tests.support.table import Table, cli

STAGE = """
    light dusk
    place keep 20,4 to 34,16 brick
    door 20,10 locked
    place scrub 8,12 to 14,18 light brush
    wall 12,3 to 12,8 low wall
    add Ann pc ca 8 gun combat 4 stealth 4 observation 4 akm at 4,9 facing east own orders
    add Bea pc ca 4 at 4,13 facing east own orders
    add Guard ca 4 wil 9 akm at 15,6 facing north
    add Lurker x2 ca 4 wil 9 akm at 27,10
    give ann m67 x2, combat knife
    effect ann deaf -200 on hearing
    effect bea deaf -200 on hearing
    next
"""
SECRETS = [
    "wall 25,6 to 25,14 concrete",
    "door 25,9 open",
    "lamp 29,10 radius 3",
    "place vault 28,7 to 31,12 log wall dense brush smoke",
    "place ambush 16,10 radius 2",
    "set lurker1 at 23,6 prone alert",
    "move lurker2 to 32,14",
    "patrol lurker1 23,7 to 23,13",
    "add Ogre ca 4 at 30,6",
    "remove lurker2",
    "down lurker1",
    "rename guard Sergeant",
    "rename keep Prison",
    "set guard observation 20 perception 20 stealth 9 wil 20",
    "door 20,10 shut",
    "do guard light a pipe 400",
    "wear guard heavy rigid, rigid helmet",
    "set guard hand to hand 5 kv 1",
    "give guard m67 x3, combat knife",
    "blast 2 lb tnt at 10,9 fuse 5 minutes",
    "effect ann cursed -7 on shots",
    "order bea do whittle 300",
    "note Ann: is cursed",
    "say Oops\nundo",
]
"""Nothing here is in her sight, so long as she stays outside the keep."""
OPEN = ["next", "next phase", "next 2 phases", "say Hush", "reveal scrub"]
LINES = [
    *(
        "move to 27,10",
        "sneak to 30,8 safest",
        "move to 26,9 via 22,10",
        "move to keep",
        "open 25,9",
    ),
    *(
        "shoot a aim 4",
        "shoot b aim 4",
        "shoot lurker1 aim 1",
        "shoot ",
        "watch ",
        "move to ",
        "do ",
    ),
    *("turn toward ogre", "move 3 north of b", "move toward ambush", "study a", "kick 20,10"),
    *("throw at 15,6 aim 2", "throw at 19,10 aim 2", "burst 19,6 to 19,14 aim 1", "stab a"),
]
ORDERS = ["sneak to 10,10", "move to 16,14", "turn north", "turn east", "hide", "stop", "watch a"]
KEYS = ["f7", "tab", "left", "right", "up", "down", "plus", "minus", "home", "f1", "pageup"]


def frame(ui):
    return [[(segment.text, segment.style) for segment in strip.simplify()] for strip in ui.strips]


async def sitting(folder, seed, plotted, size):
    """Return every frame that she sees. The same seed presses the same keys in both campaigns."""
    random, plot, table, frames = Random(seed), Random(seed), Table.new(folder, "phoenix"), []
    table.run(STAGE)
    async with driving(screen := SeatScreen(Seat(folder, "Ann")), size) as ui:
        for turn in range(6):
            for line in "\n".join(plot.sample(SECRETS, 3 * plotted)).splitlines():
                table.session.execute(line)
            screen._poll()
            await ui.type(random.choice(LINES))
            frames.append(frame(ui))
            for key in ("tab", "escape", *random.choices(KEYS, k=3), "escape", "escape"):
                await ui.press(key)
                frames.append(frame(ui))
            await ui.click((random.randrange(5, size[0] // 2), random.randrange(2, 10)))
            frames.append(frame(ui))
            await ui.press("escape")
            await ui.enter(random.choice(ORDERS))
            frames.append(frame(ui))
            await ui.press("escape")
            # A session of its own, so that the secrets use up none of the open dice.
            Session(folder, turn).execute(random.choice(OPEN))
            screen._poll()
            await ui.press()
            frames.append(frame(ui))
    return frames


@pytest.mark.parametrize("screen_size", [(80, 24), (160, 50)])
async def test_her_screen_is_the_same_in_both(tmp_path, screen_size, size):
    for seed in range(screen_size[0], screen_size[0] + size(1, 15)):
        plain, plotted = (tmp_path / f"{name}{seed}" / "game" for name in ("plain", "plotted"))
        seen = await sitting(plain, seed, False, screen_size)
        assert await sitting(plotted, seed, True, screen_size) == seen
        assert len({str(each) for each in seen}) > 20
        assert cli("map", plotted).output != cli("map", plain).output
        assert everything(plotted, "Ann") == everything(plain, "Ann")


@pytest.mark.parametrize("secret", SECRETS)
def test_no_line_probes_the_dark(tmp_path, secret):
    answers = []
    for name, script in (("plain", STAGE), ("plotted", f"{STAGE}\n{secret}")):
        table = Table.new(tmp_path / name / "game", "phoenix")
        table.run(f"wall 25,6 to 25,14\n{script}")
        Session(table.folder, 1).execute("next phase")
        seat = Seat(table.folder, "Ann")
        begun = [line[:length] for line in LINES for length in (len(line) - 2, None)]
        answers.append([(seat.preview(line), seat.complete(line)) for line in begun])
        seat.enter("move to 30,10 via 22,10")
        answers[-1].append(everything(table.folder, "Ann"))
    assert answers[0] == answers[1]
