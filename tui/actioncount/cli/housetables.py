"""`import --all`: one rule table for every campaign of a system, and for those to come."""

from collections.abc import Mapping
from functools import partial

import msgspec

from actioncount.campaign.play import Play
from actioncount.commands.shared.files.tablefile import Page
from actioncount.errors import Refusal
from actioncount.session import Action, Result, Session
from actioncount.storage import housetables, library
from actioncount.text import clean


def _pass_on(play: Play, action: Action, page: Page, shared: Mapping[str, object]) -> None:
    """A row that the file leaves as shipped takes back only what an earlier --all gave."""
    own = play.state.defined.get(page.table, {})
    rows = {n: cells for n, cells in page.rows.items() if cells or own.get(n) == shared.get(n)}
    play.imported = msgspec.to_builtins(Page(page.table, rows))
    action(play)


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
            if (
                listed.folder == folder
                or (other := Session(listed.folder)).world.state.system != system
            ):
                continue
            done = other.perform(line, partial(_pass_on, action=action, page=page, shared=shared))
            if not done.ok:
                raise Refusal(done.text)
            result.lines.append(f"{listed.name}: {done.lines[0]}")
        except Refusal as problem:
            missed.append(listed.name)
            result.lines.append(clean(f"{listed.name} was left as it is: {problem}"))
    result.lines.append(clean(f"New campaigns in {folder.parent} will start with these rows."))
    return result
