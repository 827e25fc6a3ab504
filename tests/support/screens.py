"""The screens under Textual's pilot, read as a user reads them."""

from contextlib import asynccontextmanager

from actioncount.ui.app import ActionCount


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()
        await self.app.keyboard.waiting.join()
        await self._settle()

    async def _settle(self):
        """On a busy machine any preview may be put off until the typing pauses."""
        await self.pilot.pause()
        for _ in range(500):
            preview = getattr(self.app.screen, "_preview", None)
            if not (preview and preview.is_pending) and "Working it out" not in self.text:
                return
            await self.pilot.pause(0.02)

    async def type(self, text):
        """Put text in the focused field in one go; the pilot takes long over each key."""
        self.app.focused.insert_text_at_cursor(text)
        await self._settle()

    async def enter(self, *lines):
        for line in lines:
            await self.type(line)
            await self.press("enter")

    def find(self, wanted):
        """Return the column and row at which some text first shows."""
        rows = enumerate(self.text.splitlines())
        found = next(((row.index(wanted), y) for y, row in rows if wanted in row), None)
        assert found, f"{wanted!r} is not on the screen:\n{self.text}"
        return found

    def style_at(self, spot):
        x, y = spot
        return next(iter(self.strips[y].crop(x, x + 1))).style

    @property
    def prompt(self):
        return self.text.splitlines()[-2].removeprefix(" >").strip()

    async def click(self, spot):
        await self.pilot.click(offset=self.find(spot) if isinstance(spot, str) else spot)
        await self._settle()

    async def shows(self, wanted):
        """Wait for text that a timer or a thread will bring."""
        for _ in range(500):
            if wanted in self.text:
                return
            await self.pilot.pause(0.02)
        raise AssertionError(f"{wanted!r} never came:\n{self.text}")


@asynccontextmanager
async def driving(screen, size=(80, 24)):
    app = ActionCount(screen)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Driver(app, pilot)
