"""Textual's driver for Linux and macOS, with our own loop for reading the terminal."""

import os
import select
import time
from collections.abc import Iterator
from typing import Any

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from actioncount.ui import background
from actioncount.ui.terminal.splitter import Kind, Piece, Splitter

_EXIT_CHECK_SECONDS = 0.1
_READ_BYTES = 65_536
_FOCUS_REPORT = "\x1b[I"


def _raise(error: Exception) -> None:
    raise error


class TerminalDriver(LinuxDriver):
    def __init__(self, app: App[None], **options: Any) -> None:
        super().__init__(app, **options)
        self._call_in_app = app.call_later
        self._parser = XTermParser()

    def run_input_thread(self) -> None:
        try:
            for piece in self._read_pieces():
                for message in self._messages(*piece):
                    if isinstance(message, events.Key):
                        background.make_way()
                    self.process_message(message)
        except Exception as error:
            # Textual would drop the error. Raised in the app, it is reported like any other crash.
            self._call_in_app(_raise, error)

    def _read_pieces(self) -> Iterator[Piece]:
        splitter, last_read = Splitter(constants.ESCAPE_DELAY), time.monotonic()
        while not self.exit_event.is_set():
            patience = splitter.patience
            wait = min(patience or _EXIT_CHECK_SECONDS, _EXIT_CHECK_SECONDS)
            if select.select([self.fileno], [], [], wait)[0]:
                if not (data := os.read(self.fileno, _READ_BYTES)):
                    raise EOFError("The terminal's input has ended.")
                last_read = time.monotonic()
                yield from splitter.feed(data)
            elif patience and time.monotonic() - last_read >= patience:
                yield from splitter.flush()

    def _messages(self, kind: Kind, text: str) -> list[Message]:
        if kind is Kind.ESCAPE:
            return [events.Key("escape", text)]
        if kind is Kind.PASTE:
            return [events.Paste(text)]
        messages = list(self._parser.feed(text))
        if kind is Kind.SEQUENCE and not messages:
            # After a sequence that it doesn't know, the parser would swallow the next keys.
            # One that it does know resets it.
            list(self._parser.feed(_FOCUS_REPORT))
        return messages
