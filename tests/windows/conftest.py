"""One Windows machine for all these tests, on which the player has double-clicked the Start file."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support import wine
from tests.support.calc import until
from tests.support.tools import require

_FOLDERS = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Explorer\User Shell Folders"


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    require("The Windows tests", wine.missing())
    folder = tmp_path_factory.mktemp("windows")
    with wine.running(folder) as machine:
        yield machine
    shutil.rmtree(folder)  # it is over a gigabyte


@dataclass
class Player:
    windows: wine.Windows
    without_excel: str = ""  # what the first double click printed
    with_excel: str = ""

    def __post_init__(self):
        home = self.windows.home
        self.python = home / ".turnsheet" / "venv" / "Scripts" / "python.exe"
        self.turnsheet = self.python.with_name("turnsheet.exe")
        self.add_in = home / "AppData" / "Roaming" / "Microsoft" / "Excel" / "XLSTART" / "turnsheet.xlam"
        self.documents = home / "OneDrive" / "Dokumente"
        self._opened = self.windows.drive / "opened.txt"

    def install_excel(self):
        """To Windows, Excel is a registered program that opens .xlsm files. This one notes which."""
        note = rf"import sys, pathlib; pathlib.Path(r'{self.windows.spelled(self._opened)}').write_text(sys.argv[1])"
        self.windows.register(r"HKLM\Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe", r"C:\EXCEL.EXE")
        self.windows.register(r"HKCR\.xlsm", "Excel.Sheet")
        self.windows.register(r"HKCR\Excel.Sheet\shell\open\command", rf'C:\Python\pythonw.exe -c "{note}" "%1"')

    def start(self):
        """Downloads Turnsheet, double-clicks its Start file, and deletes the download."""
        self._opened.unlink(missing_ok=True)
        download = self.windows.download(self.windows.home / "Downloads" / "Turnsheet (1)")
        printed = self.windows.double_click(download / "addin" / "Start on Windows.bat")
        shutil.rmtree(download)
        return printed

    def opened(self):
        """The game that Excel was last asked to open."""
        return self.windows.local(until(lambda: self._opened.exists() and self._opened.read_text(), "Excel to start"))

    def run(self, *words, **options):
        return self.windows.run(self.turnsheet, *words, **options)

    def excel(self, game: Path, **options):
        return self.windows.excel(self.python, game, **{"add_in": self.add_in} | options)


@pytest.fixture(scope="session")
def player(windows):
    player = Player(windows)
    player.documents.mkdir(parents=True)
    windows.register(_FOLDERS, windows.spelled(player.documents), name="Personal")
    player.without_excel = player.start()
    player.install_excel()
    player.with_excel = player.start()
    player.first_game = player.opened()
    return player


@pytest.fixture
def game(player, new_game, tmp_path):
    """A new game on the Windows machine, with a name that its code page cannot spell."""
    folder = player.documents / f"Parties & Co {abs(hash(tmp_path)):x}"
    folder.mkdir()
    return Path(shutil.move(new_game(), folder / "Győr's game; 100% = fun.xlsm"))
