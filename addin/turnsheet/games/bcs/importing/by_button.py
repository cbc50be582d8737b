"""What the Import button does: it tells what it is given and reads that, and Accept puts the draft into the game."""

from msgspec.structs import replace

from turnsheet.engine.dice import ONE_DIE
from turnsheet.engine.events import CommonKind
from turnsheet.engine.typed_cells import first_few
from turnsheet.errors import Malformed, Question, Refusal, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsMove, BcsScene
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing import roll_table, series_charts, terms
from turnsheet.games.bcs.importing.arrivals import has_orders, put_arrivals, read_arrivals
from turnsheet.games.bcs.importing.own_tables import Terms, fight_chart_called, put_roll_table
from turnsheet.games.bcs.importing.roster import put_roster
from turnsheet.games.bcs.importing.roster_columns import lists_in, roster_headings
from turnsheet.games.bcs.importing.roster_reading import read_roster
from turnsheet.games.bcs.players import BOTH, EACH
from turnsheet.games.bcs.roll_tables import reading, times
from turnsheet.importing.account import Account
from turnsheet.importing.answers import Answers
from turnsheet.importing.draft import Doubt, Draft
from turnsheet.importing.outside import OutsideFile
from turnsheet.importing.preview import KIND
from turnsheet.tables import names
from turnsheet.tables.grid import NOWHERE, Grid, Spot, filled, is_lone, some
from turnsheet.tables.values import choice, quoted, text

_LONGEST_NAME = 30


def read_anything(scene: BcsScene, file: OutsideFile, answers: Answers) -> Draft:
    """Return a file's draft. If it cannot be read, that has its cells as they are, for the player to mend."""
    army, account = Army(scene), Account(file, answers)
    kind = names.exact(answers.terms.get(KIND, NOWHERE).words, terms.KINDS)
    sheet = account.sheet_with(lambda grid: _kind_of(grid, army.charts), as_printed=True, asks=False)
    kind = kind or _kind_of(sheet.grid(as_printed=True), army.charts)
    try:
        if kind == terms.ROSTER:
            return read_roster(army, account)
        if kind == terms.ORDER_OF_ARRIVAL:
            return read_arrivals(army, account)
        if not kind:
            raise Refusal("Turnsheet cannot tell what this is. Choose it in the first yellow cell.")
        sheet = account.sheet_with(lambda grid: _kind_of(grid, army.charts), as_printed=True)
        grid = account.open(sheet, as_printed=True)
        if usual := series_charts.printed_in(grid) if not answers.terms else series_charts.chart_called(kind):
            return series_charts.read_series_chart(army, account, grid, usual)
        return _read_roll_table(army.charts, account, grid)
    except Question:
        raise
    except Refusal as refusal:
        return _as_it_is(account, sheet.grid(as_printed=True), kind, refusal)


def _kind_of(grid: Grid, charts: Charts) -> str:
    if has_orders(grid, charts):
        return terms.ORDER_OF_ARRIVAL
    if usual := series_charts.printed_in(grid):
        return usual.spec.title
    sections = lists_in(grid, charts)[1]
    columns = roster_headings(charts).places(sections[0].headings) if sections else {}
    if len(columns) < 2 and roll_table.has_rolls(grid, None):
        return terms.ROLL_TABLE
    return terms.ROSTER if columns else ""


def _as_it_is(account: Account, grid: Grid, kind: str | None, refusal: Refusal) -> Draft:
    cells = {spot.where: spot for line in grid for spot in line}
    doubts = [Doubt([cells.get(each.cell, NOWHERE)], each.cause, "") for each in refusal.parts or [refusal]]
    given = {label: Spot(spot.value, label) for label, spot in account.answers.terms.items() if label != KIND}
    return Draft(kind or "", account.file.name, (), grid, terms=given, doubts=doubts)


def _read_roll_table(charts: Charts, account: Account, grid: Grid) -> Draft:
    """Read a roll table, and suggest those of its terms that the player has not given."""
    title = filled(grid[0])[0].words if is_lone(grid[0]) else account.file.name.rpartition(".")[0].capitalize()
    given = {label: spot for label, spot in account.answers.terms.items() if spot.words}
    fitting = roll_table.dice_that_fit(grid)
    dice = given[terms.DICE].get(reading.table_dice) if terms.DICE in given else next(iter(fitting), ONE_DIE)
    rolled = given.get(terms.ROLLED, NOWHERE).words
    draft = roll_table.read_roll_table(charts, account, grid, Terms("Result", dice, rolled or reading.ON_DEMAND).throw)
    results = [heading for heading in draft.headings if heading not in ("Turns", "Dates", "Column", "Roll", "Result")]
    kept = [each for each in (title, *results) if names.begun(each, w.POOLS) or names.exact(each, w.CONDITIONS)]
    is_rolled = kept or times.is_of_times(Spot(draft.headings[0], ""), [row[0] for row in draft.rows])
    name = results[0] if len(results) == 1 and not is_lone(grid[0]) else title[:_LONGEST_NAME] or "My table"
    likely = {
        terms.WHOSE: draft.terms.get(terms.WHOSE, NOWHERE).words or BOTH,
        terms.NAME: name,
        terms.DICE: str(dice),
        terms.ROLLED: reading.EACH_TURN if is_rolled else reading.ON_DEMAND,
    }
    draft.terms = {
        label: Spot(given[label].value if label in given else value, label) for label, value in likely.items()
    }
    if terms.DICE not in given and fitting.get(dice) != 0:
        draft.guessed.append(draft.terms[terms.DICE])
        draft.notes.append(f"Its rolls do not tell which dice it takes. Check {terms.DICE}, at the top.")
    draft.remarks = draft.remarks.replace(f" Not used: {quoted(name)} ({grid[0][0].cell}).", "")  # it is the name
    draft.notes.append("Next Turn rolls a table for Each turn. One that is On demand gets a button under More.")
    return draft


def accept(move: BcsMove, draft: Draft) -> None:
    kind = Spot(draft.kind, draft.terms.get(KIND, NOWHERE).where).get(choice(*terms.KINDS))
    if kind == terms.ROSTER:
        _accept_roster(move, _under_known_headings(draft, move.charts))
    elif kind == terms.ORDER_OF_ARRIVAL:
        draft.table.positions(["Date", "Action"])
        _need_players(draft, Army(move))
        put_arrivals(move, draft)
    elif usual := series_charts.chart_called(kind):
        series_charts.put_series_chart(move, draft, usual)
    else:
        put_roll_table(move, draft, _terms_of(draft, move.charts))


def _accept_roster(move: BcsMove, draft: Draft) -> None:
    """Put a roster into the game. If the game had some of its units, say which are new, and what it changes."""
    before = Army(move)
    _need_players(draft, before)
    put_roster(move, draft)
    changed = [event for event in move.events if event.unit in before.names and event.kind == CommonKind.CORRECTION]
    new = [name for name in Army(move).names if name not in before.names]
    if 0 < len(new) < len(draft.rows):
        move.notes.append(f"New to the game: {some(new, 12)}.")
    move.notes += first_few([event.sentence for event in changed])


def _need_players(draft: Draft, army: Army) -> None:
    """Refuse a row of which nothing says whose it is, such as one that the player has added."""
    if terms.owner_of(draft, army.charts) or not terms.may_be_either_players(army):
        return
    for row in draft.table.rows():
        is_known = names.exact(row.words("Unit"), army.names) or army.owner_by_name(row.words("Formation"))
        if not row.words("Player") and not is_known:
            cause = (
                f"Whose is this row, {listed(army.charts.players)}? Fill in its Player, or {terms.WHOSE} at the top."
            )
            raise Malformed(cause, row.where("Player"))


def _under_known_headings(draft: Draft, charts: Charts) -> Draft:
    """Return a roster under Turnsheet's headings, whichever of its words the player has typed over a column."""
    headings = list(draft.headings)
    for column, places in roster_headings(charts).places([Spot(each, "") for each in headings]).items():
        for place in places:
            headings[place] = column
    draft = replace(draft, headings=headings)
    draft.table.positions(["Unit"])
    return draft


def _terms_of(draft: Draft, charts: Charts) -> Terms:
    def said(label: str) -> Spot:
        return draft.terms.get(label, Spot(None, label))

    name = said(terms.NAME).get(text)
    whom = said(terms.WHOSE).get(choice(*charts.players, BOTH, EACH)) if said(terms.WHOSE).words else BOTH
    rolled = said(terms.ROLLED).get(choice(*reading.ROLLED))
    return Terms(name, said(terms.DICE).get(reading.table_dice), rolled, BOTH if fight_chart_called(name) else whom)
