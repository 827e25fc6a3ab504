from actioncount.session import Session
from actioncount.ui.start.picker import PickerScreen
from tests.generated import samples
from tests.support.screens import driving


async def test_a_first_run_offers_the_demo_and_creates_nothing(saves):
    async with driving(PickerScreen(saves)) as ui:
        assert not saves.exists()
        await ui.press("enter")
        await ui.shows("Owed: Donovan 43, Mara 95")


async def test_the_form_creates_a_campaign_with_its_switches(saves):
    async with driving(PickerScreen(saves)) as ui:
        await ui.press("n")
        assert "Range for sight" in ui.text
        await ui.enter("../out")
        assert "! A campaign's name" in ui.text
        await ui.press("ctrl+u")
        await ui.type("Marsh Town")
        await ui.press("tab", "right", "tab", "tab", "space", "enter")
        await ui.shows("Turn 1")
    world = Session(saves / "Marsh Town").world
    assert [world.switch(option) for option in "abf"] == ["off", "on", "off"]


async def test_continue_and_review_and_back(raid, saves):
    async with driving(PickerScreen(saves)) as ui:
        await ui.press("r")
        assert "Review · raid" in ui.text
        await ui.press("q", "enter", "enter", "enter", "ctrl+p")
        await ui.enter("back to")
        await ui.shows("Compound, 2.2.1")


async def test_samples_open_for_review(saves):
    samples.build(saves / "sample-raid", "phoenix")
    async with driving(PickerScreen(saves)) as ui:
        await ui.press("end", "enter")
        assert "Review · sample-raid" in ui.text


async def test_a_damaged_campaign_is_explained_and_left_alone(raid, saves):
    head = raid.store.folder / "campaign.json"
    head.write_text("")
    async with driving(PickerScreen(saves)) as ui:
        assert "can't be opened" in ui.text
        await ui.press("enter")
        assert "repair" in ui.text
    assert head.read_text() == ""


async def test_a_git_conflict_is_named(raid, saves):
    (raid.store.folder / "campaign.json").write_text("<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> b\n")
    async with driving(PickerScreen(saves)) as ui:
        assert "git conflict" in ui.text
        await ui.press("enter")
        assert "--ours" in ui.text and "repair" not in ui.text


async def test_a_saves_folder_that_cannot_be_read_is_named(saves):
    saves.symlink_to(saves)
    async with driving(PickerScreen(saves)) as ui:
        assert "Can't read" in ui.text and "Night raid" in ui.text
