"""A real LibreOffice Calc in a window of its own: its own X server, home folder and profile."""

import os
import shutil
import signal
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from unittest import mock

from PIL import ImageGrab

from tests.support.screens import cell_of
from turnsheet.hosts.calc import install as set_up
from turnsheet.hosts.calc.window import Bridge, CalcWindow

SCREEN = (1366, 768)
PATIENCE = 60  # seconds
DOUBLE_CLICK = 0.7  # seconds, with some to spare
_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
_MAXIMIZED = """<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application type="normal"><maximized>yes</maximized></application></applications></openbox_config>"""
# Added to the installed bridge, so that a test can wait for the very end of a click or a save.
_TALLY = """
import sys

sys.turnsheet_clicking, _untallied_run, _untallied_click = _clicking, _run, click


def _tally(word):
    with open({tally!r}, "a") as file:
        file.write(word + " ")


def _run(model, order, quietly=False):
    ignored = _clicking.locked()
    _untallied_run(model, order, quietly)
    if not ignored:
        _tally(order if quietly or order == "look" else "click")


def click(model, button):
    _untallied_click(model, button)
    _tally("press")
"""


@cache
def uno_python():
    """A Python that can import uno: LibreOffice's own, or the system's."""
    for python in (set_up.program().with_name("python"), Path("/usr/bin/python3")):
        if python.exists() and subprocess.run([python, "-E", "-c", "import uno"], capture_output=True).returncode == 0:
            return python
    return None


def missing():
    """What this machine lacks for a Calc in a window."""
    lacking = [tool for tool in ("Xvfb", "openbox", "xdotool") if not shutil.which(tool)]
    if not set_up.program():
        return [*lacking, "LibreOffice"]
    return lacking if uno_python() else [*lacking, "python3-uno"]


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {PATIENCE} s for {what}")
        time.sleep(0.05)
    return found


def settings_file(settings):
    """A registrymodifications.xcu, from values by their path under org.openoffice."""
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop>'
        "</item>"
        for key, value in settings.items()
        for path, name in [key.rsplit("/", 1)]
    )
    return f'<?xml version="1.0"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'


@contextmanager
def _process(command, **options):
    """A process that is stopped afterwards, with all that it started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(5)
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def desktop(home):
    """An empty screen. Gives the environment of a program that the player starts on it."""
    env = os.environ | {
        "HOME": str(home),
        "XDG_CONFIG_HOME": str(home / ".config"),
        "XDG_CACHE_HOME": str(home / ".cache"),
        "SAL_USE_VCLPLUGIN": "gen",
        "LC_ALL": "C.UTF-8",
        "BROWSER": 'sh -c \'echo "$0" | tee "$HOME/shown"\' %s',  # it prints, as real ones do
        # As from the desktop's menu. Debian's Calc takes its Python library from the first python3 on the PATH.
        "PATH": f"{set_up.program().parent}:/usr/bin:{os.environ['PATH']}",
    }
    for name in ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH"):
        env.pop(name, None)
    with mock.patch.dict(os.environ, env):
        env["BRIDGE_UNDER_TEST"] = str(set_up.bridge_path())
    home.mkdir(exist_ok=True)
    (home / "openbox.xml").write_text(_MAXIMIZED)
    screen = ["-screen", "0", "{}x{}x24".format(*SCREEN), "-dpi", "96", "-nolisten", "tcp", "-noreset"]
    with _process(["Xvfb", "-displayfd", "1", *screen], env=env, **_QUIET | {"stdout": subprocess.PIPE}) as x:
        env["DISPLAY"] = f":{int(x.stdout.readline())}"
        with _process(["openbox", "--config-file", home / "openbox.xml"], env=env, **_QUIET):
            ready = ["xdotool", "get_desktop"]
            until(lambda: subprocess.run(ready, env=env, **_QUIET).returncode == 0, "the window manager")
            yield env


@contextmanager
def attached(env, *flags):
    """Starts Calc, or else asks the one that is running to let the tests in."""
    bridge, pipe = Path(env["BRIDGE_UNDER_TEST"]), f"turnsheet-{uuid.uuid4().hex}"
    shutil.copy(Path(__file__).with_name("calc_driver.py"), bridge.parent)
    office = [set_up.program(), *flags, "--nologo", "--nodefault", f"--accept=pipe,name={pipe};urp;"]
    relay = [uno_python(), "-IB", Path(__file__).with_name("calc_relay.py"), pipe]
    with (
        _process(office, cwd=env["HOME"], env=env, **_QUIET) as process,
        _process(relay, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as link,
    ):
        yield Calc(Bridge(link.stdin, link.stdout), env, bridge, process)


@contextmanager
def running(home, trusted, python=sys.executable, recovery=False):
    """Calc as a player has set it up: the bridge installed, and macros allowed in the folder `trusted` alone."""
    with desktop(home) as env:
        subprocess.run([python, "-P", "-m", "turnsheet", "install", "--calc"], env=env, check=True, capture_output=True)
        bridge = Path(env["BRIDGE_UNDER_TEST"])
        bridge.with_name("tally").touch()
        bridge.write_text(bridge.read_text() + _TALLY.format(tally=str(bridge.with_name("tally"))))
        settings = {
            "Office.Common/Security/Scripting/SecureURL": f"<it>{trusted.as_uri()}</it>",
            "Office.Common/Misc/ShowTipOfTheDay": "false",
            "Office.Common/Misc/FirstRun": "false",
            "Office.Common/Save/Document/WarnAlienFormat": "false",
            "Office.UI.Infobar/Enabled/WarnGenericVCL": "false",
            "Setup/Product/ooSetupLastVersion": "99.9",
            "Setup/Office/ooSetupInstCompleted": "true",
        }
        if not (file := bridge.parents[2] / "registrymodifications.xcu").exists():
            file.write_text(settings_file(settings))
        with attached(env, *([] if recovery else ["--norestore"])) as calc:
            yield calc


class Calc:
    def __init__(self, link, env, bridge, process):
        self._link, self.ask, self.env, self.bridge, self.process = link, link.ask, env, bridge, process
        self._clicked_at, self._clicked = None, 0

    @contextmanager
    def open(self, path, read_only=False, greeting="", key="Return", host=CalcWindow):
        """Gives the host for the open workbook. A dialog with the words of `greeting` must come up first."""
        self.ask("open", str(path), read_only)
        try:
            if greeting:
                assert greeting in self.answer_dialog(until(self.dialog, "a greeting"), key=key)
            until(lambda: self.ask("width") == SCREEN[0], "the window to fill the screen")
            until(lambda: path.name in self.xdotool("getactivewindow", "getwindowname"), "the window to come up")
            yield host and host(self._link)
        finally:
            if self.process.poll() is None:
                self.ask("close")

    def open_from_the_desktop(self, path):
        """As a double click on a file does. It does not wait."""
        subprocess.Popen([set_up.program(), path], env=self.env, **_QUIET)

    def close_by_keyboard(self, path):
        """As a player closes a workbook. The end of `open` lets no macro run."""
        self.ask("forget")
        closed = self.tally("closing") + 1
        self.xdotool("key", "ctrl+w")
        lock = path.with_name(f".~lock.{path.name}#")
        return self._dialogs_until(lambda: self.tally("closing") >= closed and not lock.exists())

    def accept_recovery(self, path):
        until(lambda: "Recovery" in self.xdotool("getactivewindow", "getwindowname"), "the Document Recovery")
        while path.name not in self.xdotool("getactivewindow", "getwindowname"):
            self.xdotool("key", "Return", "sleep", 2)
        self.ask("attend", str(path))

    def kill(self):
        """All of Calc, and nothing that it has started."""
        subprocess.run(["pkill", "-KILL", "--session", str(self.process.pid), "soffice|oosplash"], check=True)
        self.process.wait()

    def turnsheets(self):
        """The process ids of the Pythons that the bridge has started."""
        found = ["pgrep", "--session", str(self.process.pid), "--runstates", "RSD", "--full", "turnsheet.from_calc"]
        return list(map(int, subprocess.run(found, capture_output=True).stdout.split()))

    @contextmanager
    def opened_by_a_click(self, path, clicked_in):
        """Waits for a workbook that a click opens to come to the front, and closes it afterwards."""
        until(lambda: path.name in self.xdotool("getactivewindow", "getwindowname"), "the other workbook")
        self.ask("attend", str(path))
        try:
            yield
        finally:
            self.ask("close")
            self.ask("attend", str(clicked_in))

    @contextmanager
    def bridge_to(self, python):
        """Point the bridge at another program for a while."""
        source = self.bridge.read_text()
        self._rewrite_bridge(source.replace(ascii(sys.executable), ascii(str(python))))
        try:
            yield
        finally:
            self._rewrite_bridge(source)

    def _rewrite_bridge(self, source):
        later = self.bridge.stat().st_mtime + 2  # Calc loads a script again when its time, in seconds, is later
        self.bridge.write_text(source)
        os.utime(self.bridge, (later, later))

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True).stdout

    def press(self, sheet, label, times=1, gap=0.1):
        if self.ask("in_front")[0] != sheet:
            self.ask("show", sheet)
        self.ask("idle")
        self.click_at(self.ask("middle_of", sheet, label), times, gap)

    def click_at(self, place, times=1, gap=0.1):
        """A click, or a double click. It comes so long after the last one on that spot that it counts by itself."""
        if place == self._clicked_at:
            time.sleep(max(self._clicked + DOUBLE_CLICK - time.monotonic(), 0))
        self.xdotool("mousemove", *place, "click", "--repeat", times, "--delay", int(gap * 1000), 1)
        self._clicked_at, self._clicked = place, time.monotonic()

    def click(self, sheet, label, times=1, typing="", gap=0.1):
        """Click a button with the mouse, and see it through. Gives its dialogs, the first answered with `typing`."""
        clicks, presses = self.tally("click"), self.tally("press")
        self.press(sheet, label, times, gap)
        seen = self._dialogs_until(lambda: self.tally("click") > clicks and self.tally("press") > presses, typing)
        # Calc may drop the second half of a double click while it is busy, so that is not waited for to the end.
        deadline = time.monotonic() + 3
        seen += self._dialogs_until(lambda: self.tally("press") >= presses + times or time.monotonic() > deadline)
        self._clicked = max(self._clicked, time.monotonic() - DOUBLE_CLICK / 2)  # for one that was slow to begin or end
        return seen

    def click_and_follow(self, sheet, label, path):
        """Click a button that closes its workbook and opens this one, and turn to that. Gives its dialogs."""
        clicked, opened, windows = self.tally("click"), self.tally("opened"), len(self.ask("open_workbooks"))
        self.ask("show", sheet)
        place = self.ask("middle_of", sheet, label)
        self.ask("forget")
        self.xdotool("mousemove", *place, "click", 1)
        seen = self._dialogs_until(lambda: self.tally("click") > clicked and self.tally("opened") > opened)
        until(lambda: len(self.ask("open_workbooks")) == windows, "the old window to close")
        until(lambda: path.name in self.xdotool("getactivewindow", "getwindowname"), "the other workbook")
        self.ask("attend", str(path))
        return seen

    def save_by_keyboard(self):
        before = self.tally("saved")
        self.xdotool("key", "ctrl+s")
        return self._dialogs_until(lambda: self.tally("saved") > before)

    def leave_window(self):
        """Turn to another program, and wait for the save that follows. Gives its dialogs."""
        before, window = self.tally("resting"), self.xdotool("getactivewindow").strip()
        self.xdotool("windowminimize", "--sync", window)
        seen = self._dialogs_until(lambda: self.tally("resting") > before)
        self.xdotool("windowactivate", "--sync", window, "sleep", 1)  # it slides back into place
        return seen

    def _dialogs_until(self, done, typing=""):
        seen = []
        while (window := until(lambda: done() or self.dialog(), "Calc to finish")) is not True:
            seen.append(self.answer_dialog(window, "" if seen else typing))
        self.ask("idle")
        return seen

    def dialog(self):
        """The id of the dialog that is in front, if one is."""
        found = self.xdotool("getactivewindow", "getwindowname", "getactivewindow").splitlines()
        if len(found) != 2 or found[0].endswith("LibreOffice Calc"):
            return None
        # A workbook's window fills the screen before it has a title, and so does the Start Center.
        is_main = found[0] in ("", "LibreOffice") and f"{SCREEN[0]}x" in self.xdotool("getwindowgeometry", found[1])
        return None if is_main else found[1]

    def answer_dialog(self, window, typing="", key="Return"):
        """Type, and press Enter. Gives the text of Turnsheet's message box, or the title of another dialog."""
        title = self.xdotool("getwindowname", window).strip()
        words = until(lambda: self.ask("message"), "a message") if title == "Turnsheet" else title
        self.xdotool("type", typing)
        self.xdotool("key", key)
        until(lambda: self.dialog() != window, f"'{title}' to close")
        self.ask("idle")
        return words

    def says(self, part, sheet="Turn"):
        """What a box of a screen shows."""
        return self.ask("shown", sheet, cell_of(sheet, part))

    def tally(self, entry):
        return self.bridge.with_name("tally").read_text().split().count(entry)

    def status_bar(self):
        """Its pixels, which can be read while Calc is busy."""
        return ImageGrab.grab((0, SCREEN[1] - 20, 400, SCREEN[1]), xdisplay=self.env["DISPLAY"]).tobytes()

    def screenshot(self, sheet, path):
        """The whole screen with that sheet in front, once it has stopped changing."""
        self.ask("show", sheet)
        self.picture(path)

    def picture(self, path):
        self.xdotool("mousemove", 0, 0)
        shots = [b""]

        def steady():
            self.ask("idle")
            command = ["import", "-window", "root", "-strip", "png:-"]
            shots.append(subprocess.run(command, env=self.env, check=True, capture_output=True).stdout)
            return shots[-1] == shots[-2]

        until(steady, "the screen to settle")
        Path(path).write_bytes(shots[-1])
