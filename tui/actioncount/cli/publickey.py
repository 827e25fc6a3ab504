"""Reading an OpenSSH public key, and refusing one that sshd would pass over in silence."""

import base64
from pathlib import Path
from typing import NamedTuple

from actioncount.errors import Refusal
from actioncount.textfile import read_file

# How many fields each type of key has, after the one that repeats its type.
_FIELDS = {
    "ssh-ed25519": 1,
    "ssh-rsa": 2,
    "ssh-dss": 4,
    "ecdsa-sha2-nistp256": 2,
    "ecdsa-sha2-nistp384": 2,
    "ecdsa-sha2-nistp521": 2,
    "sk-ssh-ed25519@openssh.com": 2,
    "sk-ecdsa-sha2-nistp256@openssh.com": 3,
}
_LENGTH_BYTES = 4


class PublicKey(NamedTuple):
    kind: str
    body: str


def _fields(body: str) -> list[bytes]:
    """Return none unless the body is exactly a run of fields, each led by its length."""
    try:
        data = base64.b64decode(body, validate=True)
    except ValueError:
        return []
    fields, end = [], 0
    while end < len(data):
        start = end + _LENGTH_BYTES
        end = start + int.from_bytes(data[end:start])
        fields.append(data[start:end])
    return fields if end == len(data) and base64.b64encode(data).decode() == body else []


def read_public_key(source: Path) -> PublicKey:
    """The key's comment is dropped, and options are refused."""
    text = read_file(source).text
    if "PRIVATE KEY" in text or "PuTTY-User-Key-File" in text:
        raise Refusal(f"{source} is a private key, which stays with its owner: use the .pub file.")
    if "BEGIN SSH2 PUBLIC KEY" in text:
        raise Refusal(f"{source} is in PuTTY's form: `ssh-keygen -i -f` converts it.")
    lines = [words for words in map(str.split, text.splitlines()) if words and words[0][0] != "#"]
    kind, body = [*lines[0], ""][:2] if len(lines) == 1 else ("", "")
    if kind.endswith("-cert-v01@openssh.com"):
        raise Refusal(f"{source} is a certificate: use the key's own .pub file, without -cert.")
    if kind not in _FIELDS:
        raise Refusal(
            f"{source} should hold one OpenSSH public key on one line, "
            "such as `ssh-ed25519 AAAA...`."
        )
    fields = _fields(body)
    if fields[:1] != [kind.encode()] or len(fields) != 1 + _FIELDS[kind] or not all(fields):
        raise Refusal(f"The key in {source} is cut short or garbled: ask for the .pub file again.")
    return PublicKey(kind, body)
