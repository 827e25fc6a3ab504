"""Running a file of commands with no screen."""

import json
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from io import BufferedReader, StringIO

from actioncount import limits
from actioncount.errors import Refusal
from actioncount.session import Result, Session
from actioncount.text import is_command
from actioncount.textfile import assumption_note, read_stream

Numbered = tuple[int, str]


def _piped_lines(pipe: BufferedReader) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: pipe.readline(limits.INPUT_FILE_BYTES + 1), b""), 1):
        if len(line) > limits.INPUT_FILE_BYTES:
            raise Refusal(f"Line {number}: A line has at most {limits.LINE_LENGTH:,} characters.")
        try:
            yield line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise Refusal(
                f"Line {number}: Piped commands must be UTF-8: name the file instead."
            ) from None


def _commands(lines: Iterable[str]) -> Iterator[Numbered]:
    for number, line in enumerate(lines, 1):
        if is_command(line):
            yield number, line.strip()


def _results(
    session: Session, commands: list[Numbered], keep_going: bool
) -> Iterator[tuple[int, Result]]:
    numbers, lines = deque(number for number, _ in commands), (line for _, line in commands)
    while numbers:
        for result in session.execute_some(lines, keep_going):
            yield numbers.popleft(), result
        sys.stdout.flush()


def run_script(
    session: Session, script: BufferedReader, as_json: bool, keep_going: bool, encoding: str | None
) -> bool:
    """Say whether every command succeeded. Each is on disk before its result is printed."""
    batches: Iterable[list[Numbered]]
    if script.seekable():
        text, is_assumed = read_stream(script, str(getattr(script, "name", "The script")), encoding)
        if is_assumed:
            print(assumption_note(text.split()), file=sys.stderr)
        batches = [list(_commands(StringIO(text, newline=None)))]
    elif encoding:
        raise Refusal("Piped commands must be UTF-8: for --encoding, name the file instead.")
    else:  # Whoever is piping may wait for each answer, and the lock must not be held meanwhile.
        batches = ([command] for command in _commands(_piped_lines(script)))
    all_ok = True
    for batch in batches:
        for number, result in _results(session, batch, keep_going):
            if as_json:
                print(json.dumps({"line": number, **result.as_json()}))
            elif result.ok:
                print(result.text)
            if not result.ok:
                all_ok = False
                sys.stdout.flush()
                print(f"Line {number}: {result.text}", file=sys.stderr)
                if not keep_going or not result.saved:
                    return False
    return all_ok
