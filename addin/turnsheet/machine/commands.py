"""The start, install, uninstall and doctor commands."""

import argparse
import os
import platform
from importlib.metadata import version

from turnsheet.buttons import new_game
from turnsheet.hosts import mending, owner_files
from turnsheet.hosts.calc import install as calc
from turnsheet.hosts.calc import security
from turnsheet.hosts.check import Check
from turnsheet.hosts.console import say
from turnsheet.hosts.excel import checks as excel_checks
from turnsheet.hosts.excel import install as excel
from turnsheet.machine import start
from turnsheet.version import __version__


def run(options: argparse.Namespace) -> int:
    if options.command == "start":
        start.start(options.game, options.trust, options.ask)
        return 0
    if options.command == "doctor":
        return _doctor(options.calc, options.excel)
    if options.command == "uninstall":
        lines = calc.uninstall() + ([] if options.calc else excel.uninstall())
    elif options.to:
        lines = excel.build_into(options.to)
    else:
        lines = calc.install() if options.calc else excel.install()
        if options.calc and not (macros := security.check()).ok:
            lines.append(f"{macros.name}: {macros.found}. {macros.mend}")
    say(*lines or ["Turnsheet is not installed in any spreadsheet program."])
    return 0


def _doctor(only_calc: bool, play_in_excel: bool) -> int:
    """Print the checks, and give the exit code: 1 if a link is broken."""
    libraries = ", ".join(f"{name} {version(name)}" for name in ("xlwings", "openpyxl", "pandas"))
    say(f"Turnsheet {__version__}, Python {platform.python_version()}, {libraries}, on {platform.platform()}")
    # Check what the player has set up. With nothing set up, check what this system would use.
    has_excel = excel.system() and (os.path.lexists(excel.add_in_path()) or not calc.is_set_up())
    checks = list(excel_checks.checks()) if play_in_excel or (has_excel and not only_calc) else []
    if play_in_excel and all(check.ok or not check.needed for check in checks):
        from turnsheet.hosts.excel import trial

        checks += trial.checks()
    if not play_in_excel and (only_calc or calc.is_set_up() or not excel.system()):
        checks += calc.checks()
    checks += [
        Check(game.name, False, "saved without its buttons, events or macros", "Close it, and run the Start file.")
        for game in new_game.games_in_the_folder()
        if mending.needs_mending(game) and not owner_files.in_use(game)
    ]
    say(*checks)
    broken = sum(not check.ok for check in checks)
    say(f"{broken} of {len(checks)} checks found something to mend." if broken else "Every link is sound.")
    return 1 if broken else 0
