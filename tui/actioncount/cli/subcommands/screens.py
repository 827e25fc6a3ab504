"""The subcommands that open a screen."""

from __future__ import annotations

import sys
from typing import Any

import click

from actioncount import SystemName
from actioncount.cli.parameters import (
    as_option,
    folder_of,
    name_argument,
    saves_folder,
    subcommand,
    system_option,
)
from actioncount.errors import Refusal


def _launcher() -> Any:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise Refusal(
            "This needs a terminal: over SSH use `ssh -t`; in scripts, `run`, `status` or `log`."
        )
    from actioncount.ui import launch

    return launch


def pick() -> None:
    _launcher().pick(saves_folder())


@subcommand("demo")
@system_option
@click.option("--fresh", is_flag=True, help="Start a new copy, and keep the one in play.")
def demo(system: SystemName, fresh: bool) -> None:
    """Open a night raid in mid-fight, or Target-12's market day."""
    launcher = _launcher()
    from actioncount import demo

    launcher.play(demo.open_or_build(saves_folder(), system, fresh))


@subcommand("play")
@name_argument
def play(name: str) -> None:
    """Open a campaign's combat screen."""
    folder = folder_of(name)
    _launcher().play(folder)


@subcommand("review")
@name_argument
def review(name: str) -> None:
    """Browse and search a campaign's log. It never writes."""
    folder = folder_of(name)
    _launcher().review(folder)


@subcommand("join")
@name_argument
@as_option
def join(name: str, character: str | None) -> None:
    """Take a player's seat; without --as, show what the whole party knows."""
    folder = folder_of(name)
    _launcher().join(folder, character)
