"""Tells a roster's units from its captions, totals and notes, in a file or pasted under the OOB."""

import re
from collections.abc import Sequence

from msgspec import Struct

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, is_whole_name
from turnsheet.games.bcs.army.unit_lists import has_a_size
from turnsheet.games.bcs.importing import captions, leftovers
from turnsheet.games.bcs.importing.captions import FORMATION, PLAYER, TIME, WAY, Caption, caption_of
from turnsheet.games.bcs.importing.lone_names import LoneName, formations_among
from turnsheet.games.bcs.importing.outline import Outline
from turnsheet.games.bcs.importing.roster_columns import UnitList
from turnsheet.importing.account import Account
from turnsheet.tables import names
from turnsheet.tables.grid import NOWHERE, Grid, Line, Spot, filled, some
from turnsheet.tables.values import bare, count, fold, quoted

_TOTAL = re.compile(r"(grand |sub[ -]?)?totals?\b.*|.* (sub[ -]?)?totals?:?|(sum|summe|gesamt):?")
_NEARBY = 20  # units
_SAID_BY = {"Player": PLAYER, w.ARRIVES: TIME, "Formation": FORMATION}  # the columns that a caption can fill


class UnitRow(Struct):
    cells: dict[str, Spot]  # by Turnsheet's headings
    line: Line
    units: UnitList

    def __getitem__(self, column: str) -> Spot:
        return self.cells.get(column, NOWHERE)

    @property
    def given(self) -> dict[str, Spot]:
        return {column: spot for column, spot in self.cells.items() if spot.words}

    @property
    def steps(self) -> Spot:
        return self["Strength"] if self["Strength"].words else self["Steps"]


class RosterRows:
    """The units of one sheet, each with what the captions over it say."""

    def __init__(self, army: Army, account: Account) -> None:
        self._army, self._charts, self._account = army, army.charts, account
        self._outline = Outline(account, lasting=[PLAYER])
        self._titles: set[str] = set()
        self._is_leaving = False
        self._leaving: list[Spot] = []  # the units under a caption such as Withdrawals
        self._totals: list[Spot] = []
        self._headings: list[Spot] = []  # the formations that stood among the units' names
        self._of_its_section = 0  # how many units stand above the last caption
        self.units: list[UnitRow] = []
        self.captions: set[str] = set()  # their words, folded
        self.mentions: list[Spot] = []  # words that may name a player

    def read(self, titles: Grid, lists: Sequence[UnitList]) -> None:
        for line in titles:
            self._read_title(line, lists, is_the_last=line is titles[-1])
        rows = [
            UnitRow({c: line[at] for c, at in each.places.items()}, line, each) for each in lists for line in each.rows
        ]
        rows = [row for row in rows if not self._is_a_total(row)]
        over_a_list = [each.rows[-1] for each in lists[:-1] if each.rows and len(filled(each.rows[-1])) == 1]
        has_details = any(len(row.given) > 1 for row in rows)
        lone = [self._lone_cell(row, has_details) for row in rows]
        said = [self._caption(row) for row in rows]
        formations = self._formations(rows, lone, said)
        for row, spot, caption in zip(rows, lone, said, strict=True):
            if caption:
                self._enter(caption, row.line)
            elif spot.where in formations:
                self._headings += [spot] if spot is row["Unit"] else []
                self._enter({FORMATION: Spot(spot.words.rstrip(":"), spot.where)}, row.line)
            elif not spot.words or self._is_a_unit(spot, row, row.line in over_a_list):
                self._add(row)
        self._tell()

    def _read_title(self, line: Line, lists: Sequence[UnitList], is_the_last: bool) -> None:
        has_turns = w.ARRIVES in lists[0].places
        for spot in filled(line):
            self._titles.add(fold(spot.value))
            self._account.set_aside(spot)
            if caption := caption_of(spot, self._charts):
                self._enter(caption, [spot])
            elif is_the_last and lists[1:] and is_whole_name(spot.words) and "Formation" not in lists[0].places:
                self._enter({FORMATION: spot}, [spot])
            elif captions.is_a_note(spot):
                continue
            elif captions.says_leave(spot) or (
                not has_turns and re.search(r"turn [2-9]|turn 1[0-9]|reinf", fold(spot.value))
            ):
                leftovers.ask_about_a_caption(spot, self._account, self._charts)
            elif len(filled(line)) > 1 and has_a_size(spot.words) and not is_whole_name(spot.words):
                self._account.ask([spot], f"{quoted(spot.value)} looks like a unit, but stands above the headings.")
            else:
                self.mentions.append(spot)

    def _is_a_total(self, row: UnitRow) -> bool:
        if is_a_total := any(_TOTAL.fullmatch(fold(spot.value)) for spot in (row["Unit"], filled(row.line)[0])):
            self._leave_out_a_total(row)
        return is_a_total

    def _leave_out_a_total(self, row: UnitRow) -> None:
        self._totals.append(row["Unit"])
        self._account.set_aside(*row.line, named=False)

    def _lone_cell(self, row: UnitRow, has_details: bool) -> Spot:
        """Return the cell that a row has instead of a unit's details, if it has only one."""
        if len(cells := filled(row.line)) == 1:
            return NOWHERE if cells[0] is row.steps and cells[0].fits(count) else cells[0]
        return row["Unit"] if has_details and list(row.given) == ["Unit"] else NOWHERE

    def _caption(self, row: UnitRow) -> Caption:
        """Return what a row says of those under it, if that is all that it does."""
        if names.exact(row["Unit"].words, self._army.names) or row.steps.fits(count):
            return {}
        columns = {spot.where: column for column, spot in row.given.items()}
        found = Caption()
        for spot in row.given.values() or filled(row.line):
            column = columns.get(spot.where, "")
            label, colon, name = spot.words.partition(": ")
            if said := caption_of(spot, self._charts):
                found |= said
            elif colon and bare(label) in map(bare, self._charts.roster_words["Formation"]):
                found[FORMATION] = Spot(name, spot.where)
            elif column in _SAID_BY and not self._is_unclear(spot, column):
                found[_SAID_BY[column]] = spot
            elif column not in ("Note", w.ENTRY_AREA):
                return {}
        return {kind: found[kind] for kind in (PLAYER, TIME, WAY, FORMATION) if kind in found}

    def _is_unclear(self, spot: Spot, column: str) -> bool:
        """Tell whether a cell without a unit beside it may be something else than its column is for."""
        if column == "Formation":
            return captions.is_a_note(spot) or captions.is_like_a_caption(spot, self._charts) or self._is_a_title(spot)
        return not spot.words.isdecimal() if column == w.ARRIVES else len(spot.words.split()) > 1

    def _is_a_title(self, spot: Spot) -> bool:
        return fold(spot.value) in self._titles and not is_whole_name(spot.words)

    def _formations(self, rows: Sequence[UnitRow], lone: Line, said: Sequence[Caption]) -> set[str]:
        """Return the cells that stand alone and name the formation of the units under them."""
        found, among_units = set(), list[LoneName | None]()
        has_sides = any(PLAYER in caption for caption in said)
        for row, spot, caption in zip(rows, lone, said, strict=True):
            is_other = (
                captions.is_a_note(spot) or captions.is_like_a_caption(spot, self._charts) or self._is_a_title(spot)
            )
            may_be_a_side = has_sides and spot.words.isalpha() and not self._account.is_kept(spot)
            if caption or (spot.words and (is_other or may_be_a_side) and not w.means_no_formation(spot.words)):
                among_units += [None] if FORMATION in caption else []
            elif spot.words and spot is not row["Unit"]:
                found |= {spot.where} if is_whole_name(spot.words) or w.means_no_formation(spot.words) else set()
            elif row["Unit"].words:
                among_units.append(LoneName(row["Unit"], bool(spot.words), row["Formation"].words))
        return found | formations_among(among_units, self._army, self._account)

    def _enter(self, caption: Caption, line: Line) -> None:
        self._account.set_aside(*line, named=FORMATION in caption)
        self._account.use(*(spot for kind, spot in caption.items() if kind != FORMATION))
        self._outline.enter({kind: spot for kind, spot in caption.items() if kind != WAY})
        self._of_its_section = len(self.units)
        self.captions |= {fold(spot.value) for spot in line}
        way = caption.get(WAY, NOWHERE)
        if way.words or PLAYER in caption or (TIME in caption and not caption[TIME].words):
            self._is_leaving = way.value == w.REMOVE
        if way.value == w.ARRIVE and TIME not in caption and not self._outline.says(TIME, way).words:
            self._outline.enter({TIME: Spot("?", way.where)})
        if FORMATION in caption:
            self.mentions.append(caption[FORMATION])

    def _is_a_unit(self, spot: Spot, row: UnitRow, is_over_a_list: bool) -> bool:
        """Tell whether a cell that stands alone is a unit. Otherwise it is set aside, or asked about."""
        is_a_name = spot is row["Unit"]
        if is_a_name and (names.exact(spot.words, self._army.names) or self._account.is_kept(spot)):
            return True
        if captions.is_a_note(spot) or self._is_a_title(spot):
            self._account.set_aside(*row.line)
            return False
        with_more = sum(len(filled(each.line)) > 1 or has_a_size(each["Unit"].words) for each in self.units[-_NEARBY:])
        stands_out = not has_a_size(spot.words) and 2 * with_more > len(self.units[-_NEARBY:])
        may_be_a_side = self._outline.has_met(PLAYER) and stands_out and len(spot.words.split()) == 1
        if captions.is_like_a_caption(spot, self._charts) or may_be_a_side or (is_over_a_list and stands_out):
            self._account.set_aside(*row.line, named=False)
            leftovers.ask_about_a_caption(spot, self._account, self._charts, keep=is_a_name)
            return False
        if not is_a_name:
            self.mentions.append(spot)
            self._account.set_aside(*row.line)
        return is_a_name

    def _add(self, row: UnitRow) -> None:
        if not row.given:
            self._account.set_aside(*row.line)
            return
        if not row["Unit"].words and self._adds_up(row):
            self._leave_out_a_total(row)
            return
        for column, kind in _SAID_BY.items():
            if not row[column].words and (said := self._outline.says(kind, row["Unit"])).words:
                row.cells[column] = said
        self._outline.leave_a_row()
        self._leaving += [row["Unit"]] if self._is_leaving else []
        self.units.append(row)

    def _adds_up(self, row: UnitRow) -> bool:
        """Tell whether a nameless row sums up the steps of all units, of its section or of its last formation."""
        last = [each for each in self.units if each["Formation"].words == self.units[-1]["Formation"].words]
        groups = (self.units, self.units[self._of_its_section :], last)
        sums = {sum(int(each.steps.words) for each in group if each.steps.words.isdecimal()) for group in groups}
        return bool(self.units) and row.steps.words in map(str, sums)

    def _tell(self) -> None:
        if self._leaving:
            cause = "These units leave, and a roster cannot say so. Import them as an Order of Arrival."
            self._account.ask(self._leaving, cause)
        if self._headings:
            named = some(spot.words for spot in self._headings)
            self._account.notes.append(f"These rows were read as the formation of the units under them: {named}.")
        if self._totals:
            cells = some(spot.where for spot in self._totals)
            self._account.notes.append(f"Totals are not units, and were left out: {cells}.")
