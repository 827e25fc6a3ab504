"""The command prompt: a field with recall, completion and pasted scripts."""

from collections.abc import Awaitable, Callable, Iterable

from actioncount.ui.widgets import paste
from actioncount.ui.widgets.field import Field, KeyHandler
from actioncount.ui.widgets.lines import common_start


class Prompt(Field):
    def __init__(
        self,
        complete: Callable[[str], list[str]],
        run_pasted: Callable[[list[str]], Awaitable[None]] | None,
        earlier: Iterable[str],
        **keys: KeyHandler,
    ) -> None:
        super().__init__("", **keys)
        self._past_the_newest = self.keys.get("down", lambda: None)
        self.keys |= {
            "tab": self._complete,
            "up": lambda: self._recall(-1),
            "down": lambda: self._recall(1),
        }
        self._completions_for, self._run_pasted = complete, run_pasted
        self._typed: list[str] = []
        self._recalled = 0
        self._draft = ""
        self.choices: list[str] = []
        """The completions that Tab is cycling through."""
        for line in earlier:
            self.remember(line)

    def remember(self, line: str) -> None:
        if line and self._typed[-1:] != [line]:
            self._typed.append(line)
        self._recalled = len(self._typed)

    async def take_paste(self, text: str) -> None:
        """Run several lines as a script. A single line is only typed, to be read before Enter."""
        if self._run_pasted is None or len(paste.filled_lines(text)) == 1:
            await super().take_paste(text)
            return
        start, end = sorted(self.selection)
        await self._run_pasted(paste.script(self.value[:start] + text + self.value[end:]))

    def _recall(self, step: int) -> Awaitable[object] | None:
        """Step through earlier lines. Down from the newest calls the screen's own handler."""
        if self._recalled == len(self._typed):
            self._draft = self.value
            if step > 0:
                return self._past_the_newest()
        self._recalled = max(0, self._recalled + step)
        self.put([*self._typed, self._draft][self._recalled])
        return None

    def _complete(self) -> None:
        if self.value in self.choices:
            self.put(self.choices[(self.choices.index(self.value) + 1) % len(self.choices)])
            return
        found = self._completions_for(self.value)
        self.choices = found if len(found) > 1 else []
        shared = common_start(found)
        if len(found) == 1:
            self.put(found[0] if found[0].endswith("/") else f"{found[0]} ")
        elif found:
            self.put(shared if len(shared) > len(self.value) and shared not in found else found[0])
