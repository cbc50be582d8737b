"""The turnsheet command. A game's own commands come from its actions and queries."""

import argparse
import gc
import json
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NoReturn

from turnsheet import api
from turnsheet.commands import SHARED
from turnsheet.engine.commands import Action, Arg, Query
from turnsheet.engine.opening import find_game
from turnsheet.engine.session import Outcome
from turnsheet.errors import Malformed, Refusal
from turnsheet.games import GAMES
from turnsheet.hosts.closed import ClosedFile
from turnsheet.hosts.console import say, showing_work, speak_utf8
from turnsheet.hosts.faults import apology
from turnsheet.migrate import rescue
from turnsheet.migrate.charts import unconverted
from turnsheet.saves import backups, files
from turnsheet.tables.values import quoted
from turnsheet.version import __version__

Options = argparse.Namespace


def main(argv: Sequence[str] | None = None) -> int:
    speak_utf8()
    gc.set_threshold(100_000)  # a long log is many small objects that all stay, so looking for garbage wastes time
    try:
        options = parse(sys.argv[1:] if argv is None else list(argv))
        with nullcontext() if options.command == "start" else showing_work():  # it asks a question
            return options.run(options) or 0
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
    except Exception as error:
        print(apology(error), file=sys.stderr)
        return 1


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Malformed(f"{message}. See '{self.prog} --help'.", self.prog)

    def print_help(self, file: object = None) -> None:
        say(self.format_help().rstrip())


def parse(words: list[str]) -> Options:
    """Parse the command line.

    A command takes its flags anywhere, which argparse allows only in a parser that has no commands of its own.
    """
    top, commands = parsers()
    return (
        commands[words[0]].parse_intermixed_args(words[1:]) if words and words[0] in commands else top.parse_args(words)
    )


def parsers() -> tuple[argparse.ArgumentParser, Mapping[str, argparse.ArgumentParser]]:
    """Return the parser of the whole command line, and that of each command."""
    # No abbreviations: one that works today would break when a flag is added.
    top = _Parser(prog="turnsheet", description="Keeps a board wargame's books.", allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"Turnsheet {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, about: str, run: Callable[[Options], int | None], game: bool = True) -> _Parser:
        sub = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        sub.set_defaults(run=run, command=name, given=[])
        if game:
            sub.add_argument("path", metavar="GAME", type=Path, help="the game's workbook")
        return sub

    sub = command("start", "set up Excel or Calc, and open a game from your Documents", _machine, game=False)
    sub.add_argument("game", choices=GAMES, nargs="?", help="without it, the game that you played last")
    sub.add_argument("--ask", action="store_true", help="ask which game, as the Start files do")
    sub.add_argument("--trust", action=argparse.BooleanOptionalAction, help="whether Calc may trust the games folder")
    sub = command("new", "make the workbook for a new game", _new, game=False)
    sub.add_argument("game", choices=GAMES)
    sub.add_argument("path", metavar="GAME", type=Path, help="the workbook to make, ending in .xlsm")
    sub.add_argument("--seed", metavar="N", help="roll the same dice every time")
    _add_args(sub, (arg for rules in GAMES.values() for arg in rules.new_args))
    command("status", "show where the game stands", _ask).add_argument("--json", action="store_true")
    for shared in SHARED.values():
        _add_args(command(shared.name, shared.help, _run), shared.args)
    sub = command("rescue", "make a sound game from a damaged or lost one, and its backups", _rescue)
    sub.add_argument("new", metavar="NEW", type=Path, help="the workbook to make")
    sub = command("restore", "make a workbook from an exported log", _restore, game=False)
    sub.add_argument("log", metavar="LOG.csv", type=Path)
    sub.add_argument("path", metavar="GAME", type=Path, help="the workbook to make")
    sub.add_argument("--cut-short", action="store_true", help="go as far as a log does that has lost its last rows")

    own: dict[str, list[tuple[str, Action | Query]]] = {}
    for rules in GAMES.values():
        for step in rules.commands:
            own.setdefault(step.name, []).append((rules.name, step))
    for name, versions in own.items():
        reads = isinstance(versions[0][1], Query)
        games: dict[str, list[str]] = {}
        for game, step in versions:
            games.setdefault(step.help, []).append(game)
        about = "; ".join(f"{words} ({', '.join(names)})" for words, names in games.items())
        sub = command(name, about, _ask if reads else _play)
        _add_args(sub, (arg for _, step in versions for arg in step.args))
        dice = dict.fromkeys(die for _, step in versions if isinstance(step, Action) for die in step.dice)
        if reads:
            sub.add_argument("--json", action="store_true")
        else:
            about = f"a real die: {', '.join(dice)}" if dice else argparse.SUPPRESS
            sub.add_argument("--die", metavar="NAME=N", action="append", default=[], help=about)

    sub = command("demo", "play a whole game, and leave its workbook and exports", _demo, game=False)
    sub.add_argument("game", choices=GAMES, nargs="?", default=next(iter(GAMES)))
    sub.add_argument("--to", metavar="FOLDER", type=Path, default=Path("turnsheet-demo"))
    sub = command("install", "set up the Excel add-in, or LibreOffice Calc", _machine, game=False)
    where = sub.add_mutually_exclusive_group()
    where.add_argument("--to", metavar="FOLDER", type=Path, help="only build the add-in, into this folder")
    where.add_argument("--calc", action="store_true", help="set up LibreOffice Calc")
    sub = command("uninstall", "take Turnsheet out of Excel and Calc", _machine, game=False)
    sub.add_argument("--calc", action="store_true", help="out of Calc only")
    sub = command("doctor", "check each link from button to Python", _machine, game=False)
    where = sub.add_mutually_exclusive_group()
    where.add_argument("--excel", action="store_true", help="also play a short game in Excel")
    where.add_argument("--calc", action="store_true", help="check Calc, and not Excel")
    return top, commands.choices


def _add_args(sub: argparse.ArgumentParser, args: Iterable[Arg]) -> None:
    """Add a command's arguments to its parser. Values stay text here: the game reads them, as it reads cells."""
    distinct: dict[str, Arg] = {}
    for arg in args:
        distinct.setdefault(arg.name, arg)
    sub.set_defaults(given=list(distinct))
    for name, arg in distinct.items():
        common: dict[str, Any] = {"help": arg.help, "default": None}
        if arg.positional:
            common["nargs"] = ("+" if arg.required else "*") if arg.many else None if arg.required else "?"
            sub.add_argument(f"arg_{name}", metavar=name.upper(), **common)
            continue
        if arg.switch:
            common["action"] = "store_true" if name.startswith("no_") else argparse.BooleanOptionalAction
        else:
            common |= {
                "metavar": name.upper(),
                "action": "append" if arg.many else "store",
                "required": arg.required,
            }
            common |= {"action": "extend", "nargs": "+"} if arg.several else {}
        sub.add_argument(f"--{name.replace('_', '-')}", dest=f"arg_{name}", **common)


def _given(options: Options) -> dict[str, Any]:
    return {name: getattr(options, f"arg_{name}") for name in options.given}


def _tell(outcome: Outcome) -> None:
    say(*outcome.sentences or ["Nothing has changed."], *(f"Note: {note}" for note in outcome.notes))


def _new(options: Options) -> None:
    notes = api.make(options.game, options.path, options.seed, _given(options))
    say(f"{options.path} is ready, at set-up.", *notes)


def _play(options: Options) -> None:
    dice: dict[str, Any] = {}
    for pair in options.die:
        name, equals, face = (part.strip().lower() for part in pair.partition("="))
        if not equals or dice.setdefault(name, face) != face:
            raise Malformed(f"Give each die once, as NAME=N, and not as {quoted(pair)}.", "--die")
    _tell(api.Game(options.path).play(options.command, **{"dice": dice} | _given(options)))


def _ask(options: Options) -> None:
    values, lines = api.answer(options.path, options.command, _given(options))
    say(json.dumps(values, indent=2) if options.json else "\n".join(lines))


def _run(options: Options) -> None:
    _tell(api.run(options.path, options.command, **_given(options)))


def _rescue(options: Options) -> None:
    _tell(rescue.rescue(files.real(options.path), options.new))


def _restore(options: Options) -> None:
    api.restore(options.log, options.path, cut_short=options.cut_short)
    # An earlier release's export cannot show that it is cut short, so the player is told how far it goes.
    say(f"{options.path} is restored from {options.log}", api.answer(options.path, "status", {})[1][0])
    if options.cut_short:
        say("Note: Any clicks that were cut off the end of the file are not in this game.")
    for note in unconverted(find_game(ClosedFile(options.path), GAMES)):
        say(f"Note: {note}")
    if ahead := backups.ahead_of(options.path):
        say(f"Note: The backup {ahead[0]} has clicks that this log lacks. It will be kept.")


def _demo(options: Options) -> None:
    from turnsheet.machine import demo

    paths = demo.run(GAMES[options.game], options.to)
    say(*api.answer(paths[0], "status", {})[1])
    say("", "The demo played a whole game, and left:", *(f"  {path}" for path in paths))


def _machine(options: Options) -> int:
    from turnsheet.machine import commands

    return commands.run(options)
