"""The time of day in the header and the log."""

from actioncount.ui.combat.screen import CombatScreen
from tests.support.screens import driving


async def test_the_header_fits_80_columns_and_the_log_marks_each_time(phoenix):
    phoenix.run("scene Quarry\nadd Vik pc ca 4\nlight dusk\ntime day 12 21:00\nnote Cold")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.enter("wait until 06:00")
        header, *rows = ui.text.splitlines()
        assert len(header) <= 80
        for words in ("game · Quarry", "Day 13 06:00", "Phase 1", "Count 1 of 1", "dusk"):
            assert words in header
        rules = [row.strip("─ ") for row in rows if "─ Day" in row]
        assert rules == ["Day 12 21:00", "Day 13 06:00"]
