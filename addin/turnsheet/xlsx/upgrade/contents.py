"""What the fresh sheets are built with."""

from collections.abc import Sequence

from turnsheet.engine.contents import Contents, whole_workbook
from turnsheet.engine.session import Session
from turnsheet.saves.formats import FORMAT
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import EDITION, LOG, SAVED
from turnsheet.tables.table import Cells, Row


def contents_as_they_stand(session: Session) -> Contents:
    """Each table row for row as the player has left it, with what they have typed and no click has taken up."""
    contents = whole_workbook(session.rules, session.last_saved)
    for spec in (LOG, *session.rules.tables.values()):
        if not session.book.has(spec):
            continue
        table = session.tables.get(spec.name) or session.book.table(spec)
        kept = [Row(table, index, cells).under(spec.headings) for index, cells in enumerate(table.body)]
        if spec.role is Role.VIEW:
            contents[spec.name] = _brought_up_to_date(spec, kept, contents[spec.name])
        else:
            fresh = _brought_up_to_date(spec, kept, contents[spec.name]) if spec.key else kept
            lacks = [table.position(heading) is None for heading in spec.headings]  # the columns that are new to it
            contents[spec.name] = [
                [new if lacking else old for old, new, lacking in zip(*rows, lacks, strict=True)]
                for rows in zip(kept, fresh, strict=True)
            ]
    title, _, rows_shown, *_ = next(row for row in contents[SAVED.name] if any(row))
    return {**contents, SAVED.name: [(title, FORMAT, rows_shown, EDITION, None, None)]}


def _brought_up_to_date(spec: TableSpec, old: Sequence[Cells], new: Sequence[Cells]) -> Sequence[Cells]:
    """A view as this release writes it, with as many rows as it had. A row with a key stays in its place."""
    if not spec.key:
        return [*new, *[(None,) * len(spec.columns)] * (len(old) - len(new))]
    key = spec.headings.index(spec.key)
    by_key = {cells[key]: cells for cells in new}
    return [by_key.get(cells[key], cells) for cells in old]
