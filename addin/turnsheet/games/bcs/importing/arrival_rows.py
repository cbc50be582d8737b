"""Reads the rows of a printed Order of Arrival, each with what it takes from those above it."""

import re
from datetime import date
from typing import NamedTuple

from turnsheet.errors import Malformed, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.unit_lists import SIZES, has_a_size, lists_units
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing import captions, leftovers
from turnsheet.games.bcs.importing.arrival_columns import (
    ACTIONS,
    DATES,
    ENTRY_AREAS,
    FORMATIONS,
    PLAYERS,
    UNITS,
    ArrivalList,
    Columns,
    columns_of,
    lists_in,
)
from turnsheet.games.bcs.importing.captions import LEAVES, PLAYER, TIME, WAY, Caption, caption_of
from turnsheet.games.bcs.importing.outline import Outline
from turnsheet.games.bcs.importing.sides import sole_player_in
from turnsheet.games.bcs.importing.turn_list import turn_day
from turnsheet.games.bcs.players import Player
from turnsheet.importing.account import CELL, Account
from turnsheet.tables.grid import NOWHERE, Grid, Line, Spot, filled, is_lone, some
from turnsheet.tables.values import bare, fold, quoted, tidy

GROUP = re.compile(r"(?i)\**group (\w+):")
_LEAVES_IN_FRONT = re.compile(rf"(?i)(?:{LEAVES})\b(?: from play)?[:\s]*")
_LEAVES_BEHIND = re.compile(rf"(?i)[\s,:(-]+(?:is |are )?(?:{LEAVES})(?: from play)?[).]*$")
_END_OF_A_UNIT = re.compile(rf"(?i)(\b(?:{'|'.join(sorted(SIZES))})|]) *[\r\n]+(?=\s*[^\s(\[])")
_FIGURES = re.compile(rf"(?i)(\b(?:{'|'.join(sorted(SIZES))})) ?\([0-9][-0-9]*\)")
_LATIN = str.maketrans("АВСЕНКМОРТХ", "ABCEHKMOPTX")  # noqa: RUF001  (what a scan takes for Cyrillic)
_TITLE_WORDS = 5


class Printed(NamedTuple):
    units: Spot
    day: date | None  # None if its date cannot be read
    near: date  # its date, or the last that could be read
    when: Spot
    entry: Spot
    player: Spot
    formation: Spot = NOWHERE
    leaves: bool = False


class ArrivalRows:
    """The rows of one sheet."""

    def __init__(self, charts: Charts, account: Account, owner: Player | None) -> None:
        self._charts, self._account, self._owner = charts, account, owner
        self._outline = Outline(account, lasting=[PLAYER, TIME])
        self._nothing_yet = Printed(NOWHERE, None, charts.calendar.start, NOWHERE, NOWHERE, NOWHERE)
        self._above: dict[int, Printed] = {}  # by the place of a column of units
        self.found: list[Printed] = []
        self.mentions: list[Spot] = []  # words that may name a player
        self.sides: list[Spot] = []  # and words that may name sides by other names
        self.with_figures: list[str] = []  # cells whose units have such as (4-4) after them
        self.in_words = ""

    def read(self, grid: Grid, sheet: str) -> None:
        titles, sections = lists_in(grid, self._charts)
        has_captions = any(TIME in caption_of(filled(line)[0], self._charts) for line in grid if len(filled(line)) == 1)
        if way := caption_of(Spot(sheet.rpartition(".")[0] or sheet, ""), self._charts).get(WAY):
            self._outline.enter({WAY: way})
        for spot in (spot for line in titles for spot in filled(line)):
            self._read_title(spot)
        upper: Line = [NOWHERE] * len(grid[0])
        for section in sections:
            if not any(not is_lone(line) for line in section.rows) and section is not sections[-1] and not has_captions:
                upper = section.headings
                self._read_above_the_headings(section.headings, section.rows)
                continue
            if not section.rows:
                raise Malformed("These headings have no rows under them.", filled(section.headings)[0].where)
            columns = columns_of(section, upper, self._account, self._charts, self._owner, has_captions)
            self.in_words = self.in_words or _in_words(columns)
            self.mentions += filled(section.headings)
            self._read_list(columns)
        self._settle_the_columns()
        if self.with_figures:
            self._account.notes.append(
                f"Figures in round brackets after a unit are not used: {some(self.with_figures)}."
            )

    def _read_above_the_headings(self, upper: Line, titles: Grid) -> None:
        for spot in filled(upper):
            self._account.set_aside(spot)
        for line in titles:
            self._read_title(filled(line)[0])

    def _read_title(self, spot: Spot) -> None:
        self._account.set_aside(spot)
        caption = caption_of(spot, self._charts)
        player = sole_player_in(spot.value, self._charts) if len(spot.words.split()) <= _TITLE_WORDS else None
        if player and not self._owner and not caption:
            caption = {PLAYER: Spot(self._charts.players[player - 1], spot.where)}
        if WAY not in caption and captions.says_leave(spot) and not re.search("arriv|reinf", fold(spot.value)):
            if not captions.is_a_note(spot):
                leftovers.ask_about_a_caption(spot, self._account, self._charts)
        elif caption:
            self._enter(caption)
        else:
            self.mentions.append(spot)

    def _enter(self, caption: Caption) -> None:
        self._account.use(*caption.values())
        self._outline.enter(caption)
        if TIME in caption:
            self._above = {place: row._replace(when=NOWHERE) for place, row in self._above.items()}
        if PLAYER in caption:
            self._above = {place: row._replace(player=NOWHERE) for place, row in self._above.items()}

    def _read_list(self, columns: Columns) -> None:
        first, last = columns.rows[0][0], columns.rows[-1][0]
        top = columns.headings[0].row
        dropped = [
            line for line in self._account.dropped if line[0].sheet == first.sheet and top < line[0].row < last.row
        ]
        lines, read = sorted([*columns.rows, *dropped], key=lambda line: line[0].row), []
        for line, under in zip(lines, [*lines[1:], None], strict=True):
            if line in dropped:  # the rows under it still have its date
                for each in columns.lists:
                    self._take_over(line, columns, each)
            elif not self._is_a_caption(line, under, columns):
                read.append(line)
                for each in columns.lists:
                    self._read_row(line, columns, each)
                self._outline.leave_a_row()
        for place in columns.unused:
            cells = [line[place] for line in read if not _says_only_leave(line[place], columns)]
            leftovers.pass_over_a_column(columns.headings[place], cells, self._account, self._charts, of_a_roster=False)
            self.sides += cells if leftovers.is_of_sides(columns.headings[place]) else []
            self.mentions += [spot for spot in filled(cells) if captions.is_a_player(spot, self._charts)]

    def _is_a_caption(self, line: Line, under: Line | None, columns: Columns) -> bool:
        """Deal with a line that stands over others, or is a note. Return whether it was one."""
        cells, charts = filled(line), self._charts
        if len(cells) > 1:
            return False
        spot, place = cells[0], line.index(cells[0])
        if caption := caption_of(spot, charts):
            self._enter(caption)
        elif GROUP.match(spot.words):
            above = self._above.get(columns.lists[0].units, self._nothing_yet)
            self.found.append(above._replace(units=spot, player=self._player(above, columns.lists[0], spot)))
        elif self._is_a_row(spot, place, columns):
            return False
        elif captions.is_a_note(spot) and not lists_units(spot.words):
            self._account.set_aside(spot)
        elif self._may_be_a_caption(spot) or self._may_date(place, under, columns):
            leftovers.ask_about_a_caption(spot, self._account, charts, keep=place in columns.places[UNITS])
        elif not has_a_size(spot.words) and not lists_units(spot.words):  # units are left over, and so asked about
            self.sides += [spot] if spot.words.isalpha() and under else []
            self._account.set_aside(spot)
        return True

    def _is_a_row(self, spot: Spot, place: int, columns: Columns) -> bool:
        """Tell whether a cell that stands alone is what its column is for."""
        if place in columns.places[UNITS]:
            return not self._may_be_a_caption(spot)
        if place in columns.places[DATES]:
            return bool(self._day(spot))
        return len(spot.words.split()) == 1 and place in (*columns.places[PLAYERS], *columns.places[ENTRY_AREAS])

    def _may_be_a_caption(self, spot: Spot) -> bool:
        if self._account.is_kept(spot) or lists_units(spot.words) or captions.is_a_note(spot):
            return False
        if _LEAVES_IN_FRONT.match(spot.words) and has_a_size(spot.words):
            return False
        may_be_a_side = self._outline.has_met(PLAYER) and spot.words.isalpha()
        have_sizes = any(has_a_size(row.units.words) or lists_units(row.units.words) for row in self.found)
        return captions.is_like_a_caption(spot, self._charts) or (may_be_a_side and have_sizes)

    def _may_date(self, place: int, under: Line | None, columns: Columns) -> bool:
        """Tell whether a cell stands among the dates, over units that have none."""
        if place not in columns.places[DATES] or not under:
            return False
        has_units = any(under[each.units].words for each in columns.lists)
        return has_units and not any(under[each].words for each in columns.places[DATES])

    def _read_row(self, line: Line, columns: Columns, each: ArrivalList) -> None:
        units, when = line[each.units], self._when(line, each)
        entry = NOWHERE if each.entry is None else line[each.entry]
        if self._goes_on(units, when, each):
            last = self.found.pop()
            self.found.append(last._replace(units=Spot(f"{last.units.words} {units.words}", last.units.where)))
            self._account.use(units)
            for spot in (when, entry):
                self._account.set_aside(spot)
            return
        row, formation = self._take_over(line, columns, each), columns.cell(line, FORMATIONS)
        self._account.use(units, entry, formation, *(line[place] for place in each.times))
        self._account.use(columns.cell(line, PLAYERS), columns.cell(line, ACTIONS))
        if bare(units.value) in ("", "none", "na", "nil"):
            units, formation = formation, NOWHERE
        if units.words:
            row = row._replace(units=units, formation=formation, player=self._player(row, each, units))
            self.found.append(self._with_its_way(row, line, columns, each))

    def _when(self, line: Line, each: ArrivalList) -> Spot:
        return next(iter(filled(line[place] for place in each.times)), NOWHERE)

    def _day(self, when: Spot) -> date | None:
        """Return a row's date. One that could be two is refused, where one that is damaged is not."""
        if time := caption_of(when, self._charts).get(TIME):
            when = time if time.words else Spot(self._charts.calendar.first_number, when.where)
        try:
            return when.get(lambda cell: turn_day(cell, self._charts.calendar)) if when.words else None
        except Malformed:
            return None

    def _goes_on(self, units: Spot, when: Spot, each: ArrivalList) -> bool:
        """Tell whether it has the rest of a list that the row above has left open, and no list of its own."""
        if not self.found or self.found[-1].units.column != units.column or not units.words or self._day(when):
            return False
        above, has_its_own = self.found[-1].units.words, 0 < units.words.count("(") == units.words.count(")")
        return above.count("(") > above.count(")") and not has_its_own

    def _take_over(self, line: Line, columns: Columns, each: ArrivalList) -> Printed:
        """An empty date or player is the one above it. So is an empty entry area, within one date."""
        above, when = self._above.get(each.units, self._nothing_yet), self._when(line, each)
        if not when.words and not above.when.words and (caption := self._outline.says(TIME, NOWHERE)).where:
            when = caption if caption.words else Spot("Start", caption.where)
        if when.words:
            day = self._day(when)
            above = above._replace(when=when, day=day, near=day or above.near, entry=NOWHERE)
        if each.entry is not None and (entry := line[each.entry]).words:
            area = re.sub(r"\b\w\b", lambda letter: letter[0].translate(_LATIN), entry.words)
            above = above._replace(entry=Spot(area, entry.where))
        if (player := columns.cell(line, PLAYERS)).words:
            above = above._replace(player=player)
        self._above[each.units] = above
        return above

    def _player(self, row: Printed, each: ArrivalList, units: Spot) -> Spot:
        return next(iter(filled([each.caption.get(PLAYER, NOWHERE), row.player])), self._outline.says(PLAYER, units))

    def _with_its_way(self, row: Printed, line: Line, columns: Columns, each: ArrivalList) -> Printed:
        """Remove can stand in a row's own cells, in the heading of its column, or in a caption."""
        words = _END_OF_A_UNIT.sub(r"\1, ", str(row.units.value))
        words, figures = _FIGURES.subn(r"\1", tidy(words))
        self.with_figures += [row.units.cell] if figures else []
        in_front, behind = _LEAVES_IN_FRONT.match(words), _LEAVES_BEHIND.search(words)
        if in_front and words[in_front.end() :]:
            return row._replace(units=Spot(words[in_front.end() :], row.units.where), leaves=True)
        if behind and (has_a_size(words[: behind.start()]) or lists_units(words[: behind.start()])):
            return row._replace(units=Spot(words[: behind.start()], row.units.where), leaves=True)
        own = [spot for spot in line if _says_only_leave(spot, columns)]
        self._account.use(*own)
        said = caption_of(columns.cell(line, ACTIONS), self._charts).get(WAY) or caption_of(
            row.entry, self._charts
        ).get(WAY)
        way = said or each.caption.get(WAY) or self._outline.says(WAY, row.units)
        leaves = bool(own) or bool(_LEAVES_IN_FRONT.match(row.entry.words)) or way.value == w.REMOVE
        if (action := columns.cell(line, ACTIONS)).words and WAY not in caption_of(action, self._charts):
            cause = f"{quoted(action.value)} does not say whether these units arrive or leave."
            self._account.ask([action], cause, read_as=w.REMOVE)
        elif not leaves and captions.says_leave(row.entry):
            cause = f"{quoted(row.entry.value)} is read as an entry area, but may mean that these units leave."
            self._account.ask([row.entry], cause, read_as=w.REMOVE, leave=CELL, keep=True)
        return row._replace(units=Spot(words, row.units.where), leaves=leaves)

    def _settle_the_columns(self) -> None:
        players = leftovers.player_in([row.player for row in self.found], self._account, self._charts)
        formations, units = [row.formation for row in self.found], [row.units for row in self.found]
        formations = list(leftovers.filled_down(formations, units, players, self._account, True, "has no formation"))
        rows = zip(self.found, players, formations, strict=True)
        self.found = [row._replace(player=player, formation=formation) for row, player, formation in rows]


def _says_only_leave(spot: Spot, columns: Columns) -> bool:
    return len(columns.lists) == 1 and bool(_LEAVES_IN_FRONT.fullmatch(spot.words))


def _in_words(columns: Columns) -> str:
    told = []
    for what in (DATES, ENTRY_AREAS, UNITS, FORMATIONS, PLAYERS, ACTIONS):
        if letters := [columns.rows[0][place].column for place in columns.places[what]]:
            told.append(f"the {what} from column{'s' if letters[1:] else ''} {listed(letters, 'and')}")
    return listed(told, "and")
