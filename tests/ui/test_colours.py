"""On a terminal of 16 or 8 colours, the roles can be told apart and read."""

from itertools import groupby

import pytest

from tests.support.keys import F2, F3, F7, pasted
from tests.support.terminal import ACTIONCOUNT, Terminal

HUES = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]
# The Linux console's are those of VGA.
PALETTES = {
    "xterm": "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
    " 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff",
    "linux": "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa"
    " 555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff",
}
ROLES = {
    "text": "Driving 9",
    "dim": "Actions",
    "rule": "───",
    "accent": "→ needs 52",
    "party": "Josey",
    "good": "✓",
    "bad": "✗",
    "secret": "Note: hush",
    "bar": "Owed",
}
LEAST_CONTRAST = 3  # WCAG's ratio for large text and for controls.


@pytest.fixture
def showing(raid):
    for line in ("note hush", "check donovan driving roll 99", "check donovan driving roll 01"):
        assert raid.execute(line).ok

    def start(theme, term, **more):
        env = {"TERM": term, "COLORTERM": "", "ACTIONCOUNT_THEME": theme} | more
        terminal = Terminal([*ACTIONCOUNT, "play", raid.store.folder], env=env)
        started.append(terminal)
        terminal.wait_for("Owed:")
        terminal.write("check don dri easy")
        terminal.wait_for(*ROLES.values())
        return terminal

    started = []
    yield start
    for terminal in started:
        terminal.__exit__()


def colours_of(terminal, text):
    y, row = next((y, row) for y, row in enumerate(terminal.text().splitlines()) if text in row)
    cell = terminal.screen.buffer[y][row.index(text)]
    return cell.fg, cell.bg


def luminance(colour, palette):
    index = HUES.index(colour.removeprefix("bright")) + 8 * colour.startswith("bright")
    channels = (byte / 255 for byte in bytes.fromhex(palette.split()[index]))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def assert_legible(terminal, palette):
    for y in range(terminal.screen.lines):
        row = (terminal.screen.buffer[y][x] for x in range(terminal.screen.columns))
        for colours, cells in groupby(row, lambda cell: (cell.fg, cell.bg)):
            text = "".join(cell.data for cell in cells)
            assert colours[1] != "default", f"Row {y} has a gap in its background"
            if text.strip(" ─"):
                assert "default" not in colours, f"{text!r} depends on the terminal's own colours"
                darker, lighter = sorted(luminance(colour, palette) for colour in colours)
                assert (lighter + 0.05) / (darker + 0.05) >= LEAST_CONTRAST, (text, colours)


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("term", ["xterm", "screen", "linux", "xterm-16color", "xterm-256color"])
def test_no_two_roles_look_alike(showing, theme, term):
    terminal = showing(theme, term)
    assert len({colours_of(terminal, text) for text in ROLES.values()}) == len(ROLES)


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("term", PALETTES)
def test_everything_can_be_read(showing, theme, term):
    terminal = showing(theme, term)
    assert_legible(terminal, PALETTES[term])
    terminal.send(f"{F3}Zed{pasted('')}", until="Nothing pasted")
    assert_legible(terminal, PALETTES[term])
    terminal.send(f"\x03{F2}", until="The roster after")
    assert_legible(terminal, PALETTES[term])


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("term", PALETTES)
def test_the_map_can_be_read_and_its_sides_told_apart(showing, theme, term):
    terminal = showing(theme, term)
    terminal.send(F7, until="g3→")
    assert_legible(terminal, PALETTES[term])
    assert len({colours_of(terminal, text) for text in ("O,↑", "g3→", "g1✖")}) == 3


def test_256_colours_keep_their_own_shades(showing):
    assert colours_of(showing("dark", "xterm-256color"), "Josey") == ("87d7ff", "1c1c1c")


def test_no_color_is_honoured_at_16_colours(showing):
    terminal = showing("light", "xterm", NO_COLOR="1")
    assert {colours_of(terminal, text) for text in ROLES.values()} == {("default", "default")}
