"""The authorized_keys line that drops an SSH key straight into its seat."""

import base64
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from actioncount.errors import Refusal
from actioncount.seat import find_viewer
from actioncount.session import Session
from actioncount.textfile import read_file

_KEY_TYPE = re.compile(r"[\w@.-]+", re.ASCII)
# Control codes, and the bytes of a file name that are not text.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def _public_key(source: Path) -> str:
    """Return the key's type and body. Its comment is dropped, and options are refused."""
    text = read_file(source)
    if "PRIVATE KEY" in text:
        raise Refusal(f"{source} is a private key, which stays with its owner: use the .pub file.")
    lines = [
        line.split() for line in text.splitlines() if line.strip() and not line.startswith("#")
    ]
    if len(lines) == 1 and len(lines[0]) > 1 and _KEY_TYPE.fullmatch(lines[0][0]):
        kind, body = lines[0][:2]
        with suppress(ValueError):
            if base64.b64decode(body, validate=True).startswith(
                len(kind).to_bytes(4) + kind.encode()
            ):
                return f"{kind} {body}"
    if "BEGIN SSH2 PUBLIC KEY" in text:
        raise Refusal(f"{source} is in PuTTY's form: `ssh-keygen -i -f` converts it.")
    raise Refusal(f"{source} should hold one OpenSSH public key, such as `ssh-ed25519 AAAA...`.")


def authorized_keys_line(session: Session, character: str, key_path: Path) -> str:
    folder = session.store.folder
    seated = session.world.state.figures.get(find_viewer(session, character))
    seat = [f"--as={seated.name}"] if seated else []
    # -P keeps the login folder off the import path.
    program = [sys.executable, "-P", "-m", "actioncount"]
    command = shlex.join([*program, "join", str(folder.absolute()), *seat])
    if _UNWRITABLE.search(command):
        raise Refusal(
            "That path holds a control character, which authorized_keys can't: rename it."
        )
    # sshd reads \" as a quote and leaves every other backslash alone.
    escaped = command.replace('"', '\\"')
    return f'restrict,pty,command="{escaped}" {_public_key(key_path)} actioncount seat'
