"""A referee's tool for Phoenix Command and Powers & Perils."""

from typing import Literal, get_args

SystemName = Literal["phoenix", "target12"]
SYSTEM_NAMES: tuple[SystemName, ...] = get_args(SystemName)
