"""What can be measured of Excel without it: the calls that a click makes, and the start of its Python under Wine."""

import shutil
import zipfile
from functools import partial
from pathlib import Path

import turnsheet
from tests.benchmark.commands import fresh
from tests.benchmark.timing import medians, seconds
from tests.support import wine
from tests.support.excel import Excel


def most_calls(game, mac):
    """Of a click within a turn, and Next Turn."""
    excel, counts = Excel(fresh(game), mac=mac), []
    for label in ("Spend an air point", "Next Turn"):
        excel.calls.clear()
        assert excel.click(label) == []
        counts.append(len(excel.calls))
    return max(counts)


def start_on_windows(folder, old_source):
    """Until all that the add-in's server needs is imported: today's, and the release's."""
    with wine.running(folder) as windows:
        for wheel in (wine.KIT / "wheels").glob("*.whl"):
            with zipfile.ZipFile(wheel) as package:
                package.extractall(windows.local(wine.PYTHON).parent / "Lib" / "site-packages")
        starts = []
        for name, source in {"new": Path(turnsheet.__file__).parent, "old": old_source}.items():
            shutil.copytree(source, windows.drive / name / "turnsheet")
            starts.append(
                partial(windows.run, wine.PYTHON, "-c", "import turnsheet.from_excel", cwd=windows.drive / name)
            )
            starts[-1]()  # Python compiles it
        return medians(7, *(partial(seconds, start) for start in starts))
