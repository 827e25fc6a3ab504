"""`import --all`: one rule table for every campaign of a system, and for those to come."""

from collections.abc import Mapping

import msgspec

from actioncount.campaign.play import Play
from actioncount.commands.shared.files.tablefile import Page
from actioncount.commands.shared.importing import page_again
from actioncount.errors import Refusal
from actioncount.session import Action, Result, Session
from actioncount.storage import housetables, library
from actioncount.text import clean


def _pass_on(other: Session, page: Page, shared: Mapping[str, object]) -> str:
    """A row that the file leaves as shipped takes back only what an earlier --all gave."""
    own = other.world.state.defined.get(page.table, {})
    rows = {n: cells for n, cells in page.rows.items() if cells or own.get(n) == shared.get(n)}
    if not (done := other.perform(*page_again(page.table, rows))).ok:
        raise Refusal(done.text)
    return done.lines[0]


def import_for_all(session: Session, line: str, action: Action) -> Result:
    """It is one undoable step in each campaign. One that refuses it does not stop the rest."""
    folder, system = session.store.folder, session.world.state.system
    house, pages = housetables.read(folder.parent, system), list[Page]()

    def first(play: Play) -> None:
        action(play)
        if "table" not in play.fields:
            raise Refusal("--all is for a rule table, and that file is none. Nothing was imported.")
        pages.append(msgspec.convert(play.imported, Page))

    if not (result := session.perform(line, first)).ok:
        return result
    (page,) = pages
    shared = house.get(page.table, {})
    house[page.table] = {name: cells for name, cells in {**shared, **page.rows}.items() if cells}
    housetables.save(folder.parent, system, house)
    result.fields["missed"] = missed = []
    for listed in sorted(library.campaigns(folder.parent)):
        try:
            other = Session(listed.folder)
            if listed.folder != folder and other.world.state.system == system:
                result.lines.append(f"{listed.name}: {_pass_on(other, page, shared)}")
        except Refusal as problem:
            missed.append(listed.name)
            result.lines.append(clean(f"{listed.name} was left as it is: {problem}"))
    result.lines.append(clean(f"New campaigns in {folder.parent} will start with these rows."))
    return result
