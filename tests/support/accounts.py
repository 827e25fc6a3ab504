"""Acting as another account, since root ignores modes. The ids need not exist on the machine."""

import os
from contextlib import contextmanager

import pytest

OWNER, FRIEND, STRANGER, GROUP = 61001, 61002, 61003, 61000
IS_ROOT = os.geteuid() == 0

needs_root = pytest.mark.skipif(not IS_ROOT, reason="only root can act as several accounts")


@contextmanager
def acting_as(account, *groups):
    """Anyone but root stays who they are. Load the code first: the account may not read it."""
    if not IS_ROOT:
        yield
        return
    own_groups, own_group = os.getgroups(), os.getegid()
    os.setgroups(groups)
    os.setegid(account)
    os.seteuid(account)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(own_group)
        os.setgroups(own_groups)


def give(folder, account, group=-1):
    for path in [folder, *folder.rglob("*")] if IS_ROOT else []:
        os.chown(path, account, group)


def mode(path):
    return path.lstat().st_mode & 0o7777
