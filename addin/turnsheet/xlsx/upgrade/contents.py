"""What the fresh sheets are built with."""

from turnsheet.engine.contents import Contents, whole_workbook
from turnsheet.engine.session import Session
from turnsheet.saves.formats import FORMAT
from turnsheet.tables.schema import Role
from turnsheet.tables.shared import EDITION, LOG, SAVED
from turnsheet.tables.table import Row


def contents_as_they_stand(session: Session) -> Contents:
    """Each table row for row as the player has left it, with what they have typed and no click has taken up."""
    contents = whole_workbook(session.rules, session.last_saved)
    for spec in (LOG, *session.rules.tables.values()):
        if not session.book.has(spec):
            continue
        table = session.tables.get(spec.name) or session.book.table(spec)
        if spec.role is Role.VIEW and any(table.position(heading) is None for heading in spec.headings):
            rows = list(contents[spec.name])
            contents[spec.name] = rows + [(None,) * len(spec.columns)] * (len(table.body) - len(rows))
        else:
            kept = (Row(table, index, cells) for index, cells in enumerate(table.body))
            contents[spec.name] = [[row[heading] for heading in spec.headings] for row in kept]
    title, _, rows_shown, _ = next(row for row in contents[SAVED.name] if any(row))
    return {**contents, SAVED.name: [(title, FORMAT, rows_shown, EDITION)]}
