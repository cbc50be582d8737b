"""Plays a game's demo.toml with the real engine, and leaves the workbook, its exports and its report."""

import tomllib
from itertools import count
from pathlib import Path
from typing import Any

from turnsheet.api import Game
from turnsheet.engine.commands import Command
from turnsheet.engine.contents import opening_log
from turnsheet.engine.log import Log
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.session import Session
from turnsheet.engine.templates import TEMPLATES, template_text
from turnsheet.exchange.export import TABLES
from turnsheet.exchange.incoming import with_files_read
from turnsheet.games import GAMES
from turnsheet.hosts.memory import MemoryHost
from turnsheet.xlsx.build import create


def played(rules: AnyRules) -> Log:
    script = tomllib.loads(template_text(rules.name, "demo.toml"))
    host = MemoryHost(rules, opening_log(rules, script["seed"], _read(rules, "new", script.get("new", {})).args))
    for args in script["moves"]:
        name, dice = args.pop("do"), args.pop("dice", None)
        session = Session(host, GAMES)
        if name == "undo":
            session.undo()
            continue
        if isinstance(dice, str):
            args["dice"], dice = dice, None
        session.play([_read(rules, name, args)], dice)
    return Session(host, GAMES).log


def _read(rules: AnyRules, name: str, args: dict[str, Any]) -> Command:
    """The command, with the files that it names read from beside the demo."""
    known = rules.new_args if name == "new" else rules.action(name).args
    files = {arg.name: TEMPLATES / rules.name / args[arg.name] for arg in known if arg.file and arg.name in args}
    return with_files_read(Command(name, args | files))


def run(rules: AnyRules, folder: Path) -> list[Path]:
    """Play the demo, and give the files that it leaves. It takes a free name, as an earlier one may be in use."""
    names = (f"{rules.name}-demo{'' if number == 1 else f'-{number}'}" for number in count(1))
    stem = next(name for name in names if not (folder / f"{name}.xlsm").exists())
    game = Game(folder / f"{stem}.xlsm")
    create(game.path, rules, played(rules))
    paths = [folder / f"{stem}-{table}.csv" for table in TABLES]
    for table, path in zip(TABLES, paths, strict=True):
        game.export(path, table)
    game.report(folder / f"{stem}-report.html")
    return [game.path, *paths, folder / f"{stem}-report.html"]
