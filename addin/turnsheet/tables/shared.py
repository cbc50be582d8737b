"""The tables and sheets that every game's workbook has."""

from msgspec.structs import replace

from turnsheet.tables.layout import ButtonBar, Panel, Prose, Sheet
from turnsheet.tables.schema import Column, Role, TableSpec

YES_NO = ("Yes", "No")
DIE_FACES = ("1", "2", "3", "4", "5", "6")
AUTOSAVE = "Save after each click"

LOG = TableSpec(
    "GameLog",
    "The log",
    Role.LOG,
    (
        Column("Number", "number"),
        Column("Turn", "number"),
        Column("Date"),
        Column("Kind"),
        Column("Unit", "prose"),
        Column("Die", "number"),
        Column("Die source"),
        Column("Value", "number"),
        Column("Sentence", "prose"),
        Column("Click", "number"),
        Column("Details", "code"),
        Column("Check", "code"),
    ),
    filtered=True,
)
SAVED = TableSpec(
    "SavedGame",
    "This file",
    Role.TRACKER,
    (
        Column("Game"),
        Column("Format", "number"),
        Column("Log rows shown"),
        Column("Edition", "number"),
        Column("Check", "code"),  # of the views, as the last click wrote them
        Column("Looking at", "code"),
        Column("Build", "code"),
    ),
)
UNDO_AND_REDO = TableSpec(
    "UndoAndRedo", "Undo and Redo", Role.VIEW, (Column("Button"), Column("Clicks", "number"), Column("Next", "prose"))
)
NOTE = Column("Note", "prose", tones={"Doubtful": "warn"})


SHOWN = TableSpec("Shown", "What the screens show", Role.VIEW, (Column("Part"), Column("Words"), Column("Tone")))


def label_part(form: TableSpec, row: int) -> str:
    """Return the row of SHOWN that has one of the labels of a form on a screen."""
    return f"{form.name}.{row}"


FILE_SHEET = Sheet(
    "This file",
    "This file",
    (24, 8, 14, 8, 18, 18, 18, 2, 8, 8, 60, 2, 18, 120, 10),
    (Panel(SAVED, 0, 3), Panel(UNDO_AND_REDO, 8, 3), Panel(SHOWN, 12, 3)),
    hint="Turnsheet keeps these rows. Leave them as they are.",
    tab="folded",
    kind="hidden",
)


REMARK = replace(NOTE, kind="remark")  # it runs on to the right, since many charts share its column


def settings(fields: dict[str, tuple[str, ...]], note: Column = NOTE) -> TableSpec:
    """Return a game's Settings chart. `fields` gives the list that each setting offers, if it has one."""
    columns = (Column("Setting"), Column("Value", "prose", centred=True, typed=True), note)
    return TableSpec("Settings", "Settings", Role.CHART, columns, fields={**fields, AUTOSAVE: YES_NO})


LOG_SHEET = Sheet(
    "Saved game",
    "Saved game",
    (9, 6, 11, 14, 24, 5, 11, 10, 79, 8, 9, 9),
    (Panel(LOG, row=3),),
    hint="This sheet is the saved game. Sort and filter it as you like, but leave its cells as they are.",
    freeze=(4, 0),
    tab="folded",
    kind="hidden",
)

EVENTS = TableSpec(
    "Events",
    "The Log",
    Role.VIEW,
    (
        Column("Row", "number", width=5),
        Column("Turn", "number", width=4.5),
        Column("Date", "date", width=7),
        Column("Player", "name", width=8.5),
        Column("Sentence", "prose", width=63),
        Column(
            "Event", "name", width=11, tones={"loss": "bad", "destroyed": "bad", "turn": "heading", "round": "heading"}
        ),
        Column("Formation", "name", width=16),
        Column("Unit", "prose", width=20),
        Column("Pool", "name", width=9),
        Column("Amount", "number", width=7),
        Column("Result", "aside", width=16),
        Column("Click", "number", width=5),
    ),
    key="Row",
    filtered=True,
)
_OF_A_FACT = {column.name: column for column in EVENTS.columns}
_WHEN_AND_WHO = tuple(_OF_A_FACT[name] for name in ("Click", "Turn", "Date", "Player", "Formation"))
# The export has the Log's columns in an order of its own, and no Row.
EXPORTED_EVENTS = (
    *_WHEN_AND_WHO,
    *(_OF_A_FACT[name] for name in ("Unit", "Event", "Pool", "Amount", "Result", "Sentence")),
)
EVENTS_SHEET = Sheet(
    "Log",
    "Log",
    EVENTS.widths,
    (ButtonBar(("export", "report"), 2, width=80), Panel(EVENTS, row=3)),
    hint="One fact to a row, without what you have undone. Filter it, sum it, or make a pivot table of it.",
    hint_at=(2, 4),
    heights={1: 3, 2: 27},
    freeze=(4, 0),
    tab="look",
)
DICE = TableSpec(
    "Dice",
    "Dice",
    Role.VIEW,
    (
        *_WHEN_AND_WHO,
        Column("Rolled for"),
        Column("Sides", "number"),
        Column("Face", "number"),
        Column("Source"),
    ),
)


def help_sheet(text: str) -> Sheet:
    return Sheet("Help", "Help", (150,), (Prose(text),), heights={1: 6}, landscape=False)


# Where the player pastes what the Import button is to read. It is read at that click alone, with all that is under it.
PASTED = TableSpec(
    "Pasted",
    "Paste area",
    Role.SCRATCH,
    tuple(Column(f"Column {place}", typed=True) for place in range(1, 21)),
    room=12,
)
