"""A small campaign of each system, in which every verb's examples make sense."""

STAGES = {
    "phoenix": """
        add Josey pc ca 6 wil 12 hlt 12 gun combat 5 stealth 4 at gate
        add Donovan pc ca 4 str 11 int 17 wil 10 driving 3 observation 6 at ridge
        add Mara pc ca 7 wil 10 observation 4 vehicle identification 5 at ridge
        add Guard x4 green perception 2 hlt 10 at hut
        target Truck kind vehicle size 8 at road
        range gate hut 10
        range ridge hut 40
        range ridge road 100
        arm josey walther p1
        give josey m1911a1, combat knife, m67 x2
        arm guards akm
        down guard4
        wound guard4 300
        watch mara truck
        effect mara winded -1
        noise josey whisper every phase
        place shed 30,20 to 33,23 log wall
        door 30,21
        door 33,22 open
        add Rover ca 4 side herders at 29,21
        add Keeper ca 4 side herders at 33,22
    """,
    "target12": """
        rule f on
        add Mara pc w 40 d 30 i 20 e 35 em 25 s 20 a 20 st 20 deftness 4 actor 3 merchant 2
        add Guard x4 merchant 3
        down guard4
        check mara deftness unusual stress roll 9 9 d6 6 6 6
        check mara deftness unusual stress roll 9 9 d6 6 6 6
        check mara actor takes 1
        effect mara tired -1 on actor
    """,
}


def set_stage(table, system):
    """Run a stage in as few writes as a script would take; return the table."""
    lines = iter(STAGES[system].strip().splitlines())
    while results := table.session.execute_some(lines):
        assert all(result.ok for result in results), results
    return table
