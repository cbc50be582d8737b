"""A Windows machine under Wine, on which a player has installed Python and nothing else."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from turnsheet.hosts.calc.window import Bridge

ROOT = Path(__file__).parents[2]
KIT = ROOT / ".windows"  # see .ci/windows-kit
PATIENCE = 900  # seconds, enough for pip
PYTHON = r"C:\Python\python.exe"
_DESKTOP = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print('up', flush=True); input()"
_HOLD = """
import os, sys, time
with open(sys.argv[1], 'rb'):
    print('held', flush=True)
    if not sys.argv[2]:
        sys.stdin.read()
    for _ in range(6000 if sys.argv[2] else 0):
        time.sleep(0.01)
        if os.path.exists(sys.argv[2]):
            time.sleep(0.3)
            break
"""


def missing():
    return [name for name, there in (("Wine", shutil.which("wine")), (".ci/windows-kit", KIT.is_dir())) if not there]


@contextmanager
def running(folder):
    windows = Windows(folder)
    try:
        windows.set_up()
        yield windows
    finally:
        subprocess.run(["wineserver", "-k"], env=windows.env)


class Windows:
    def __init__(self, folder):
        self.drive = folder / "prefix" / "drive_c"
        self.home = self.drive / "users" / "player"
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),  # or Wine would link the player's Documents to the real one
            "USER": "player",
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            # Wine's own C library lacks a function that numpy needs, so it takes the one that comes with Python.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
            "WINEPATH": str(PureWindowsPath(PYTHON).parent),
            # pip gets the same wheels as it would from the internet.
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": self.spelled(KIT / "wheels"),
            "PIP_COMPILE": "0",
        }

    def set_up(self):
        quiet = {
            "env": self.env,
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }
        self.drive.mkdir(parents=True)
        subprocess.run(["wineboot", "--init"], check=True, **quiet)
        self.run("winecfg", "-v", "win10")
        self.register(r"HKCU\Software\Wine\Drivers", "null", name="Graphics")  # windows with no screen
        shutil.copytree(KIT / "python", self.local(PYTHON).parent)
        self.restart()

    def restart(self):
        """Wine starts its services and its desktop on demand, and they would keep that program's pipes open."""
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=self.env)
        self._desktop = self.start(PYTHON, "-c", _DESKTOP)
        assert self._desktop.stdout.readline().strip() == b"up"

    def spelled(self, path):
        """A path as Windows has it."""
        if path.is_relative_to(self.drive):
            return str(PureWindowsPath("C:/", path.relative_to(self.drive)))
        return str(PureWindowsPath("Z:", path))

    def local(self, spelled):
        return self.drive.joinpath(*PureWindowsPath(spelled).parts[1:])

    def _command(self, words):
        return ["wine", *(self.spelled(word) if isinstance(word, Path) else str(word) for word in words)]

    def start(self, *words, cwd=None, env=None, **pipes):
        """Python under Wine dies if its output is not a pipe."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | pipes
        return subprocess.Popen(self._command(words), cwd=cwd or self.drive, env=self.env | (env or {}), **pipes)

    def run(self, *words, code=0, **options):
        """Runs a program, checks its exit code, and gives what it printed. A key is pressed for any `pause`."""
        with self.start(*words, **options) as program:
            try:
                printed = program.communicate(b"\r\n", PATIENCE)[0].decode(errors="replace").replace("\r\n", "\n")
            finally:
                program.kill()
        assert program.returncode == code, printed
        return printed

    def double_click(self, batch_file, **options):
        """Gives what its window showed."""
        return self.run("cmd", "/c", "call", batch_file, **options)

    def register(self, key, value, name=None):
        self.run("reg", "add", key, *(["/v", name] if name else ["/ve"]), "/d", value, "/f")

    def download(self, folder):
        """The project as a player gets it, unpacked in a folder of this machine."""
        for name in ("addin", "templates", "tests", "docs", "workbooks"):
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("pyproject.toml", "README.md", "CHANGELOG.md"):
            shutil.copy(ROOT / name, folder)
        return folder

    @contextmanager
    def holding(self, path, until=""):
        """Keeps a file open, as a virus scanner does, or only for a moment after the file `until` appears."""
        with self.start(PYTHON, "-c", _HOLD, path, until) as holder:
            assert holder.stdout.readline().strip() == b"held"
            yield

    @contextmanager
    def excel(self, python, game, add_in, cwd=None):
        """Opens a game in the stand-in Excel. Gives a function that calls the methods of wine_excel.Excel."""
        code = f"import sys; sys.path.append({self.spelled(ROOT)!r}); import tests.support.wine_excel as it; it.main()"
        with self.start(python, "-P", "-c", code, game, add_in, cwd=cwd, stderr=subprocess.PIPE) as excel:
            try:
                yield Bridge(excel.stdin, excel.stdout).ask
            finally:
                try:
                    print(excel.communicate(timeout=60)[1].decode(errors="replace"))
                finally:
                    excel.kill()
