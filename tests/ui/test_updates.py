"""What is sent to the terminal, against what Textual itself would send."""

import pyte
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import LayoutUpdate
from textual.geometry import Region
from textual.strip import Strip

from actioncount.ui.terminal.updates import shortened

WIDTH, HEIGHT = 12, 3
COLOURS = st.sampled_from([None, "red", "bright_blue", "#5f875f", "default"])
SWITCH = st.sampled_from([None, True, False])
STYLES = st.none() | st.builds(
    Style, color=COLOURS, bgcolor=COLOURS, bold=SWITCH, reverse=SWITCH, underline=SWITCH
)
ROWS = st.lists(st.builds(Segment, st.sampled_from(["a", " b", "山"]), STYLES), max_size=5)


def shown(update):
    screen = pyte.Screen(WIDTH, HEIGHT)
    pyte.Stream(screen).feed(update.render_segments(Console(color_system="256")))
    cells = [screen.buffer[y][x] for y in range(HEIGHT) for x in range(WIDTH)]
    return cells, screen.cursor.attrs


@given(st.lists(ROWS, min_size=HEIGHT, max_size=HEIGHT))
def test_the_shorter_codes_leave_every_cell_and_the_pen_as_the_full_ones_do(rows):
    update = LayoutUpdate([[Strip(row)] for row in rows], Region(0, 0, WIDTH, HEIGHT))
    assert shown(shortened(update)) == shown(update)
