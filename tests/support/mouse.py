"""Working the forms with the mouse alone, by what the screen shows."""

import re

_MOST_PAGES = 30


async def press_hint(ui, text):
    """Click a key's caption in the bottom line, and wait for what the key does."""
    await ui.click(text)
    await ui.press()


async def open_form(ui, verb):
    await press_hint(ui, "^P commands")
    _, top = ui.find("Click a command")
    rows = enumerate(ui.text.splitlines())
    found = ((re.search(rf"\b{verb}\b", row), y) for y, row in rows if y > top)
    await ui.click(next((match.start(), y) for match, y in found if match))
    await ui.shows(f"╭─ {verb}: ")


async def pick(ui, *labels):
    """Click values in the list on a form's right, going by its initials and pages if need be."""
    for label in labels:
        left, top = ui.find("Click one")

        def rows(left=left):
            return [row[left:].strip(" │") for row in ui.text.splitlines()]

        if label not in rows()[top:] and ui.app.screen.pick_list.heading_rows > 1:
            await ui.click((left + max(0, rows()[top + 1].find(label[0].lower())), top + 1))
        for _ in range(_MOST_PAGES):
            if label not in rows()[top:]:
                await ui.click((left, top))
        await ui.click((left, rows().index(label, top)))


async def tap(ui, keys):
    """Click the row of digits."""
    _, y = ui.find("erase")
    for key in keys:
        await ui.click((ui.text.splitlines()[y].index("space" if key == " " else key), y))


async def go_to(ui, label):
    """Click a field's label, scrolling it into view as the wheel would. Return its row."""
    field = ui.app.screen.fields[label]
    if ui.app.focused is not field:
        field.scroll_visible(animate=False, immediate=True)
        await ui.pilot.pause()
        await ui.click((field.region.x - 2, field.region.y))
    return field.region.y
