"""sshd's authorized_keys file: which of its lines are seats, and rewriting it around the rest."""

import io
import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from actioncount.cli.publickey import PublicKey
from actioncount.errors import Refusal
from actioncount.storage import outfile

_MARK = ["actioncount", "seat"]
_OWN_OPTIONS = ("restrict", "pty", "command")
# sshd reads \" as a quote that ends nothing, and leaves every other backslash alone.
_QUOTED = r'"(?:\\"|[^"])*+"'
_WORD = re.compile(rf"(?:{_QUOTED}|[^ \t\r\n])+")
_OPTION = re.compile(rf"(?:{_QUOTED}|[^,])+")
# Control codes, and the bytes of a file name that are not text.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# sshd ignores a file that others can write to.
_SSHD_ALLOWS = 0o755


class Seating(NamedTuple):
    """Where a key is seated."""

    campaign: Path
    character: str | None
    """None for the table display."""


class Line(NamedTuple):
    data: bytes

    @property
    def _words(self) -> list[str]:
        """The options if it has any, the key's type and body, and the comment."""
        text = self.data.decode(errors="replace")
        return [] if text.lstrip(" \t").startswith("#") else _WORD.findall(text)

    @property
    def is_ours(self) -> bool:
        """The mark alone is not enough: the comment of any key might end with it."""
        return self._words[3:] == _MARK and bool(self._command)

    def holds(self, key: PublicKey) -> bool:
        return key.body in self._words[1:3]

    @property
    def _options(self) -> list[str]:
        """For a line that starts with its key, this is just the key's type."""
        return _OPTION.findall(self._words[0]) if self._words else []

    @property
    def _command(self) -> str:
        """The command that sshd would force, if any."""
        option = next((each for each in self._options if each.startswith('command="')), "")
        return option.removeprefix('command="')[:-1].replace('\\"', '"')

    @property
    def added_options(self) -> list[str]:
        """Those that the referee has put in our line, such as `from=` or `expiry-time=`."""
        return [each for each in self._options if each.partition("=")[0] not in _OWN_OPTIONS]

    @property
    def seating(self) -> Seating | None:
        """None for a line that is not ours, or whose command has been changed past reading."""
        if not self.is_ours:
            return None
        try:
            words = shlex.split(self._command)
            campaign, *rest = words[words.index("join") + 1 :]
        except ValueError:
            return None
        return Seating(Path(campaign), rest[0].removeprefix("--as=") if rest else None)


def seat_line(seating: Seating, key: PublicKey, added_options: list[str]) -> str:
    # -P keeps the login folder off the import path.
    program = [sys.executable, "-P", "-m", "actioncount"]
    seat = [f"--as={seating.character}"] if seating.character else []
    command = shlex.join([*program, "join", str(seating.campaign), *seat])
    if _UNWRITABLE.search(command):
        raise Refusal(
            "That path holds a control character, which authorized_keys can't: rename it."
        )
    escaped = command.replace('"', '\\"')
    options = ["restrict", "pty", *added_options, f'command="{escaped}"']
    return " ".join([",".join(options), *key, *_MARK])


def default_file() -> Path:
    return Path.home() / ".ssh" / "authorized_keys"


def read(file: Path) -> list[Line]:
    try:
        return [Line(data) for data in io.BytesIO(file.read_bytes())]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise Refusal(f"Can't read {file}: {error.strerror}.") from error


def write(file: Path, lines: list[Line]) -> None:
    """Only a line that now has another after it gains a line break."""
    file.parent.mkdir(0o700, exist_ok=True)
    with outfile.replacing(file, allowed_modes=_SSHD_ALLOWS) as out:
        for line in lines[:-1]:
            out.write(line.data if line.data.endswith(b"\n") else line.data + b"\n")
        out.writelines(line.data for line in lines[-1:])
