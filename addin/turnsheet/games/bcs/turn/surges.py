"""Declaring a surge, and the allotments that it gives."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action, Arg, Command
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed, Refusal, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import SIDE
from turnsheet.games.bcs.army.army import Army, BcsMove, BcsScene, need_a_turn
from turnsheet.games.bcs.army.unit import WITHDRAWN
from turnsheet.games.bcs.charts.charts import Charts, Listed
from turnsheet.games.bcs.effects import PointsGiven, SurgeDeclared
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.state import Declared
from turnsheet.games.bcs.title import Title
from turnsheet.games.bcs.turn import surge_units
from turnsheet.tables.dates import MONTHS, full, short
from turnsheet.tables.values import Cell, Parser, fold, quoted

EXIT, ENTRY = "exit", "entry"
_COMMAND = "surge"


class Step(NamedTuple):
    surge: str
    turn: str = ""  # EXIT or ENTRY; with neither, whichever comes next


def step_in(charts: Charts) -> Parser[Step]:
    """Return a parser for a surge's name, or the title's word for it. One with an Exit Turn can add -exit or -entry."""
    steps: dict[str, Step] = {}
    offered = []
    for name, surge in charts.surges.items():
        word = charts.title.surges.commands.get(name, name)
        endings = {f"-{turn}": turn for turn in (EXIT, ENTRY)} if surge.has_exit else {"": ""}
        offered += [word + ending for ending in endings]
        for ending, turn in {"": "", **endings}.items():
            steps |= {fold(spelled + ending): Step(name, turn) for spelled in (word, name)}

    def parse(value: Cell) -> Step:
        if fold(value) not in steps:
            raise Malformed(f"Found {quoted(value)}, but this must be {listed(offered)}.")
        return steps[fold(value)]

    return parse


def turns_left(army: Army, name: str, turn: int) -> int | None:
    """Return the turns that a surge runs after this one, or None if it is not running then."""
    entry, duration = army.state.surges.get(name, Declared()).entry, army.charts.surge(name).duration
    return entry + duration - 1 - turn if entry is not None and entry <= turn < entry + duration else None


def points(army: Army, name: str, turn: int) -> Mapping[Player, Mapping[str, int]]:
    if turns_left(army, name, turn) is None:
        return {}
    chart = army.charts.surge(name)
    return chart.on_entry if turn == army.state.surges[name].entry else chart.later


def allot(move: BcsMove, name: str) -> None:
    for player, pools in points(Army(move), name, move.state.turn).items():
        for pool, number in pools.items():
            if number:
                sentence = f"{move.charts.whose(player)}{counted(number, f'{pool} allotment')} from {name}."
                given = PointsGiven(player, pool, number, name)
                move.log(EventKind.ALLOTMENT, sentence, given, unit=name, value=number)


def declare(move: BcsMove, step: Step, side: str | None = None, leaves: Sequence[str] = ()) -> None:
    """Declare a surge's Exit Turn or Entry Turn, for the turn in progress. `leaves` go besides the chart's list."""
    need_a_turn(move)
    army, turn, name = Army(move), move.state.turn, step.surge
    chart, before, title = move.charts.surge(name), move.state.surges.get(name, Declared()), move.charts.title
    leaving = step.turn == EXIT or (not step.turn and chart.has_exit and (before.exit is None or bool(leaves)))
    _check_date(army, name)
    if leaves and not leaving:
        raise Illegal(f"Units leave only on an Exit Turn, and this would be the Entry Turn of {name}.")
    if leaves and before.entry is None and before.exit not in (None, turn):
        raise Illegal(too_late_to_leave(name))
    if before.entry is not None or (leaving and before.exit is not None and not leaves):
        raise Illegal(f"{name} has already been declared, and a surge can be used only once.")
    fixed = chart.side or before.side
    if side and fixed and side != fixed:
        raise Illegal(f"{name} is {title.side_of_line(fixed)} only.")
    side = side or fixed
    if leaving:
        _exit(move, name, side, leaves)
        return
    if chart.has_exit:
        _check_time_away(army, name, before.exit)
    if not side:
        raise Illegal(f"{name} needs a side by its Entry Turn: north or {title.side_of_line('south')}.")
    _log(move, "Entry Turn", SurgeDeclared(name, before.exit, turn, side))
    allot(move, name)
    if lost := surge_units.not_returning(Army(move), name):
        move.warn(lost)
    surge_units.bring_back(move, name, f"{side} of {title.surges.entry_area}")


def _exit(move: BcsMove, name: str, side: str, leaves: Sequence[str]) -> None:
    """Declare the Exit Turn, or send more units after those that it has taken."""
    army, before = Army(move), move.state.surges.get(name, Declared())
    if before != Declared(move.state.turn, None, side):
        _log(move, "Exit Turn", SurgeDeclared(name, move.state.turn, None, side))
    if before.exit is None:
        surge_units.take_off(move, name, move.charts.surge(name).leaves)
    send_off(move, name, leaves)
    if not leaves and must_ask_who_leaves(army, name):
        move.warn(_too_few_leave(Army(move), name))


def send_off(move: BcsMove, surge: str, leaves: Sequence[str]) -> None:
    """Take more formations or units off with a surge, if this is its Exit Turn."""
    if not has_its_exit_turn(Army(move), surge):  # an Undo has taken it back, and the typed rows wait for the next
        return
    for asked in leaves:
        row, logged = Listed(asked, "", ""), len(move.events)
        surge_units.take_off(move, surge, [row])
        name = surge_units.whole_name(army := Army(move), row)
        status = army.formation_status(name) if name in army.formations else army.unit(name).place
        if len(move.events) == logged and status != WITHDRAWN:
            move.notes.append(f"{name} does not leave for {surge}: its status is '{status}'.")


SEND_OFF = Action(
    "send off", "", send_off, (Arg("surge", "its name"), Arg("leaves", "who goes", many=True)), button_only=True
)


def newly_listed(before: BcsScene, charts: Charts) -> Iterator[Command]:
    """Yield a move for each row that is added to a surge's list during its Exit Turn, so that it needs no Undo."""
    for name in before.state.surges:
        if has_its_exit_turn(Army(before), name):
            for row in added_rows(before.charts, charts, name):
                yield Command(SEND_OFF.name, {"surge": name, "leaves": [row.name]}, row.where)


def added_rows(before: Charts, after: Charts, surge: str) -> list[Listed]:
    had = {row.name for row in before.surge(surge).leaves}
    return [row for row in after.surge(surge).leaves if row.name not in had]


def has_its_exit_turn(army: Army, name: str) -> bool:
    return name in army.surges_away and army.state.surges[name].exit == army.state.turn


def too_late_to_leave(name: str) -> str:
    return f"{name} has had its Exit Turn, so nothing more leaves. To send a unit, correct its status to withdrawn."


def must_ask_who_leaves(army: Army, name: str) -> bool:
    """Tell whether a surge takes units off, and the player has added nothing to its list."""
    chart, shipped = army.charts.surge(name), set(map(fold, army.charts.title.surges.legible))
    return chart.has_exit and all(fold(row.name) in shipped for row in chart.leaves)


def listed_to_leave(army: Army, name: str) -> list[str]:
    """Return the formations and units of a surge's list. A row that fits none stays as it is typed."""
    found = []
    for row in army.charts.surge(name).leaves:
        try:
            found.append(surge_units.whole_name(army, row))
        except Refusal:  # the Exit Turn says what is wrong with it
            found.append(row.name)
    return found


def _too_few_leave(army: Army, name: str) -> str:
    units = [unit.label for unit in army.units if unit.away_with == name]
    who = f"only {listed(units, 'and')}" if units else "no unit"
    words = army.charts.title.surges
    why = (
        "our copy of the book has lost the rest of its list"
        if words.legible and name == words.lead
        else "it has no list"
    )
    return (
        f"{name} takes {who} off the map, since {why}. Name the others during this turn, which needs no Undo: "
        "add them to its list on the Charts sheet, or give the surge command again with --leaves."
    )


def action(title: Title) -> Action:
    """Declare the command. It takes a title, since its help names that title's surges."""
    own = listed(title.surges.commands.values()) + ", or " if title.surges.commands else ""
    step = operand("step", f"{own}the name of a surge, with -exit or -entry if you like", parse_by=step_in)
    leaves = Arg("leaves", "formations or units that leave, besides those on its list", many=True, several=True)
    return Action(_COMMAND, "declare a surge", declare, args=(step, SIDE, leaves))


def offer_declarations(army: Army) -> Iterator[Offer]:
    """Offer each surge's next step. The rules let it through only on the days that it can be declared."""
    for name, chart in army.charts.surges.items():
        declared = army.state.surges.get(name, Declared())
        if chart.has_exit and declared.exit is None:
            yield Offer(f"{name}: Exit Turn", _COMMAND, {"step": name})
        elif side := chart.side or declared.side:
            yield Offer(f"{name}: Entry Turn", _COMMAND, {"step": name, "side": side})
        else:
            for side in w.SIDES:
                yield Offer(f"{name} enters {side.lower()}", _COMMAND, {"step": name, "side": side})


def can_be_used_today(army: Army, name: str) -> bool:
    chart = army.charts.surge(name)
    return army.state.turn > 0 and army.calendar.start <= chart.start_by and army.today >= chart.earliest


def _check_date(army: Army, name: str) -> None:
    chart, start = army.charts.surge(name), army.calendar.start
    if start > chart.start_by:
        later_month = start.month > chart.start_by.month and start.year == chart.start_by.year
        month = MONTHS[chart.start_by.month - 1]
        games = f"{month} games" if later_month else f"games that start by {full(chart.start_by)}"
        raise Illegal(f"{name} is only for {games}, and this one started on {short(start)}.")
    if army.today < chart.earliest:
        spell = short if army.today.year == chart.earliest.year else full
        raise Illegal(f"The earliest use of {name} is {spell(chart.earliest)}, and it is {spell(army.today)}.")


def _check_time_away(army: Army, name: str, exit_turn: int | None) -> None:
    if exit_turn is None:
        raise Illegal(f"{name} needs its Exit Turn before its Entry Turn.")
    turns = army.charts.surge(name).turns_away
    if army.state.turn < exit_turn + turns:
        raise Illegal(
            f"The Entry Turn of {name} comes at least {counted(turns, 'turn')} after its Exit Turn: "
            f"{short(army.calendar.day_of(exit_turn + turns))} at the earliest."
        )


def _log(move: BcsMove, what: str, declared: SurgeDeclared) -> None:
    where = f", {move.charts.title.side_of_line(declared.side)}" if declared.side else ""
    sentence = f"{declared.surge} has its {what}{where}."
    move.log(EventKind.SURGE, sentence, declared, unit=declared.surge, value=declared.side or None)
