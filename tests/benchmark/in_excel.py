"""What can be measured of Excel without it: the calls that a click makes, and the start of its Python under Wine."""

import shutil
import zipfile
from functools import partial
from pathlib import Path

import turnsheet
from tests.benchmark.commands import fresh
from tests.benchmark.games import ATTACKER
from tests.benchmark.timing import medians, seconds
from tests.support import wine
from tests.support.excel import Excel
from tests.support.players import Player


def _calls_and_cells(excel):
    areas = [call[1] for call in excel.calls if call[0] == "read"]
    return len(excel.calls), sum((area.bottom - area.top + 1) * (area.right - area.left + 1) for area in areas)


def on_a_mac(fight):
    """The calls into Excel and the cells read, for a move and then for a pick."""
    excel = Excel(fresh(fight), mac=True)
    assert excel.click("Spend an air point") == []
    move, line = _calls_and_cells(excel), Player(excel.window()).line_of("SideUnits", ATTACKER)
    assert excel.click("Update") == []
    excel.calls.clear()
    excel.vba(f'Sheets("{line.sheet}").Activate', f'Range("{line.reference}").Select')
    pick = _calls_and_cells(excel)
    assert Player(excel.window()).session().scene.selection.units == (ATTACKER,)
    return move, pick


def start_on_windows(folder, old_source):
    """Until all that the add-in's server needs is imported: today's, and the release's."""
    with wine.running(folder) as windows:
        for wheel in (wine.KIT / "wheels").glob("*.whl"):
            with zipfile.ZipFile(wheel) as package:
                package.extractall(windows.local(wine.PYTHON).parent / "Lib" / "site-packages")
        starts = []
        for name, source in {"new": Path(turnsheet.__file__).parent, "old": old_source}.items():
            shutil.copytree(source, (addin := windows.drive / name / "addin") / "turnsheet")
            shutil.copytree(source.parents[1] / "templates", addin.with_name("templates"))
            starts.append(partial(windows.run, wine.PYTHON, "-c", "import turnsheet.from_excel", cwd=addin))
            starts[-1]()  # Python compiles it
        return medians(7, *(partial(seconds, start) for start in starts))
