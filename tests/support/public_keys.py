"""Public keys of the right shape, to which nobody holds the private half."""

import base64


def key_of(kind, filling=0):
    blob = len(kind).to_bytes(4) + kind.encode() + (32).to_bytes(4) + bytes([filling] * 32)
    return f"{kind} {base64.b64encode(blob).decode()}"


KEY, OTHER_KEY = key_of("ssh-ed25519"), key_of("ssh-ed25519", 1)
