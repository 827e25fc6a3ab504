"""Turning a paste into one line or a script. What can't be taken whole is refused whole."""

from collections.abc import Iterator
from contextlib import contextmanager

from textual import events
from textual.widget import Widget

from actioncount import limits
from actioncount.errors import Refusal
from actioncount.text import clean, is_command
from actioncount.ui.widgets.key_bar import complain

_UNDECODED = "\ufffd"


def flaw(line: str) -> str:
    """Say why a typed or pasted line can't be what was meant, as "has …"; or else return ""."""
    if len(line) > limits.LINE_LENGTH:
        return f"has over {limits.LINE_LENGTH:,} characters, which is the limit"
    if _UNDECODED in line:
        return f"has a byte ({_UNDECODED}) that is not UTF-8"
    return ""


@contextmanager
def taking(event: events.Paste, widget: Widget) -> Iterator[None]:
    """Claim the paste for the widget, and show any refusal that is raised while handling it."""
    event.stop().prevent_default()
    try:
        yield
    except Refusal as refusal:
        complain(widget, f"Nothing pasted: {refusal}.")


def redirect(event: events.Paste, field: Widget) -> None:
    """Hand a paste that came to a pane, such as the roster, to the screen's field."""
    event.stop()
    field.screen.set_focus(field)
    field.post_message(events.Paste(event.text))


def filled_lines(text: str) -> list[str]:
    if len(text) > limits.PASTE_LENGTH:
        raise Refusal(f"a paste has at most {limits.PASTE_LENGTH:,} characters")
    if lines := [line for line in map(clean, text.splitlines()) if line.strip()]:
        return lines
    raise Refusal("it was blank")


def one_line(text: str, already_typed: int = 0) -> str:
    """Join the paste's lines with spaces. A bad byte is kept, to be seen and deleted."""
    line = " ".join(filled_lines(text))
    if (length := already_typed + len(line)) > limits.LINE_LENGTH:
        raise Refusal(f"a line has at most {limits.LINE_LENGTH:,} characters, not {length:,}")
    return line


def script(text: str) -> list[str]:
    """Return the commands, having checked them all, so that none runs if one is garbled."""
    commands = []
    for number, line in enumerate(text.splitlines(), 1):
        if is_command(line):
            commands.append(line.strip())
            if problem := flaw(commands[-1]):
                raise Refusal(f"line {number} {problem}")
    if not commands:
        raise Refusal("it had only comments")
    return commands
