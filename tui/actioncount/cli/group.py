"""The click group that turns every failure into one plain line."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from actioncount.errors import Refusal
from actioncount.text import clean

_OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""Each command copies the state. At Python's usual 700, collecting takes longer than copying."""


class PlainGroup(click.Group):
    def __call__(self, *args: Any, **options: Any) -> Any:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        if "_ACTIONCOUNT_COMPLETE" in os.environ:
            from click.shell_completion import add_completion_class

            from actioncount.cli.bash import QuotingBash

            add_completion_class(QuotingBash)
        return super().__call__(*args, **options)

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        with _one_line_errors():
            return super().parse_args(context, args)

    def invoke(self, context: click.Context) -> Any:
        with _one_line_errors():
            return super().invoke(context)


@contextmanager
def _one_line_errors() -> Iterator[None]:
    sys.stdout = sys.stdout or io.StringIO()  # None if the shell closed it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            yield
        finally:
            _flush()
    except click.UsageError as error:
        advice = f" See `{error.ctx.command_path} --help`." if error.ctx else ""
        raise _Misuse(clean(error.format_message() + advice)) from None
    except Refusal as refusal:
        raise click.ClickException(clean(str(refusal))) from None
    except BrokenPipeError:
        raise  # click ends quietly.
    except OSError as error:
        where = error.filename or "output"
        raise click.ClickException(clean(f"{error.strerror or error}: {where}")) from None


class _Misuse(click.ClickException):
    exit_code = 2


def _flush() -> None:
    """Meet a full disk or a closed pipe here: at exit, Python would complain of it at length."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
