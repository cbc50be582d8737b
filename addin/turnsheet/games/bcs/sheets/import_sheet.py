"""The sheet on which the player sees what Import has read, before the game does."""

from turnsheet.engine.commands import ACCEPT, DROP, IMPORT_FILE, TO_PASTE_AREA
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.importing import terms
from turnsheet.games.bcs.roll_tables import reading
from turnsheet.importing import preview
from turnsheet.tables.layout import ButtonBar, Panel, Sheet
from turnsheet.tables.schema import Column, Role, TableSpec

_TERMS = TableSpec(
    preview.TERMS,
    "What is imported",
    Role.SCRATCH,
    (
        Column(preview.KIND, typed=True, choices=terms.KINDS, tones={preview.MARK: "doubt"}),
        Column(terms.WHOSE, typed=True, offers_sides=True, tones={preview.MARK: "doubt"}),
        Column(terms.NAME, "name", typed=True, tones={preview.MARK: "doubt"}),
        Column(terms.DICE, typed=True, choices=tuple(map(str, reading.DICE)), tones={preview.MARK: "doubt"}),
        Column(terms.ROLLED, typed=True, choices=tuple(reading.ROLLED), tones={preview.MARK: "doubt"}),
        *(Column(label, "unseen") for label in preview.KEPT),
    ),
)
SHEET = Sheet(
    "Import",
    "Import",
    preview.ROWS.widths,
    (
        ButtonBar((ACCEPT.name,), 2, width=92, look="everyday"),
        ButtonBar((DROP.name,), 2, width=70, indent=98),
        ButtonBar((IMPORT_FILE.name, TO_PASTE_AREA.name), 2, width=94, indent=196),
        Panel(_TERMS, 1, 4),
        Panel(preview.ROWS, 0, 7),
    ),
    hint="Import lays out here what it has read. Correct any cell, and click Accept. Only then does the game change.",
    hint_at=(2, 4),
    heights={1: 3, 2: 27, 3: 6, 5: 20, 6: 8},
    freeze=(3, 0),
    sides=(t.PLAYERS, "Player"),
    printed=12,
    tab="rules",
)
