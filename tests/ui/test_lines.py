from hypothesis import given
from hypothesis import strategies as st
from rich import cells

from actioncount.text import clean
from actioncount.ui.widgets import lines


def test_every_letter_is_measured_as_rich_measures_it():
    letters = [letter for code in range(0x20, 0x3100) if (letter := clean(chr(code)))]
    assert [each for each in letters if lines.cell_len(each) != cells.cell_len(each)] == []


@given(st.lists(st.text("ab ë—█山😀", max_size=12), max_size=5), st.integers(0, 30))
def test_a_fitted_line_is_exactly_as_wide_as_asked(runs, width):
    assert lines.width_of(lines.fit([(text, "") for text in runs], width)) == width


@given(st.text("ab ë山", max_size=80), st.integers(8, 30))
def test_wrapping_loses_nothing_and_never_overflows(text, width):
    wrapped = lines.wrap(text, width)
    assert "".join(wrapped).replace(" ", "") == text.replace(" ", "")
    assert all(lines.cell_len(line) <= width for line in wrapped)
