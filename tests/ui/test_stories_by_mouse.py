"""Both demos' stories, played through the forms, end as the typed ones do."""

import re

import pytest

from actioncount import demo
from actioncount.ui.combat.screen import CombatScreen
from tests.support.clicks import Plan
from tests.support.mouse import go_to, open_form, pick, press_hint, tap
from tests.support.screens import driving
from tests.support.table import Table

# All that the keyboard is needed for: prose, and the names of things that don't exist yet.
PROSE = re.compile(r"(?:note|say|scene|tell \w+|describe \w+ \w+) (.*)")
NEW_WORDS = {
    "phoenix": """ridge scrub creek road compound hut store Josey Donovan driving vehicle
        identification Mara Okafor demolitions Truck Guard1 Guard2 Guard3 Guard4 Guard
        cutters a snip cut fence dozing""",
    "target12": "Lira Bram merchant tracking Ysolde Trader Watchman Lockpicking (W+D)/10 tipsy",
}


async def play(ui, plan):
    while ui.app.screen.roster.world is not ui.app.screen.session.world:
        await ui.pilot.pause(0.02)  # The screen has yet to see the lines that were run behind it.
    await open_form(ui, plan.verb.name)
    for field, how, what in plan.steps:
        row = await go_to(ui, field)
        if how == "pick":
            await pick(ui, what)
        elif how == "tick":
            await ui.click((ui.text.splitlines()[row].index("○ yes"), row))
        elif how == "keypad":
            await tap(ui, " " * ui.app.focused.value[-1:].isdigit() + what)
        else:
            await ui.type(what)
    await press_hint(ui, "do it")
    await ui.shows(f"Ran: {plan.verb.name}")


@pytest.mark.parametrize("system", NEW_WORDS)
async def test_every_line_of_a_demo_can_be_clicked(saves, size, system):
    """Every line is made from a form's picks. At full size every one is clicked on the screen."""
    clicked, typed = (Table.new(saves / name, system) for name in ("clicked", "typed"))
    new_words = []
    async with driving(CombatScreen(clicked.session)) as ui:
        for number, line in enumerate(demo.script(system, whole=True)):
            plan = Plan(clicked.session, line)
            keyed = [step.what.strip() for step in plan.steps if step.how == "type"]
            if prose := PROSE.fullmatch(line):
                assert keyed == prose[1].split()
            else:
                new_words += keyed
            if number % size(23, 1) == 0:
                await play(ui, plan)
            else:
                clicked.run(plan.line)
            typed.run(line)
            assert clicked.state == typed.state, f"{line} became {plan.line}"
    assert new_words == NEW_WORDS[system].split()
