"""install, uninstall and doctor, in a home folder of their own."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.calc import settings_file
from turnsheet.hosts.calc import install as set_up
from turnsheet.hosts.calc import window as host

SECURITY = "Office.Common/Security/Scripting"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    for name in ("XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def check(name):
    return next(check for check in set_up.checks() if name in check.name)


def set_in_calc(settings):
    path = set_up.profile() / "registrymodifications.xcu"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(settings_file(settings))
    return path


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("linux", ".config/libreoffice"),
        ("darwin", "Library/Application Support/LibreOffice"),
        ("win32", "AppData/Roaming/LibreOffice"),
    ],
)
def test_the_bridge_goes_into_the_users_own_scripts(home, monkeypatch, platform, folder):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        path = set_up.bridge_path()
    assert path == home / folder / "4/user/Scripts/python/turnsheet_bridge.py"


def test_without_consent_install_and_uninstall_leave_the_security_settings_alone(run):
    settings = set_in_calc({f"{SECURITY}/MacroSecurityLevel": 3})
    before = settings.read_bytes()
    assert "Trusted Sources" in run("install", "--calc")
    assert set_up.is_set_up()
    assert "Removed the bridge" in run("uninstall", "--calc")
    assert not set_up.is_set_up()
    assert set_up.uninstall() == []
    assert settings.read_bytes() == before


def test_install_refuses_a_folder_that_cannot_be_made(home, run):
    set_up.profile().parent.mkdir(parents=True)
    set_up.profile().touch()
    assert "Could not write" in run("install", "--calc", code=2)


def test_any_path_to_python_survives():
    python = 'C:\\Users\\Győző "the 1st"\\python.exe'
    line = next(line for line in set_up.bridge_source(python).splitlines() if line.startswith("PYTHON"))
    assert eval(line.partition("=")[2]) == python


def test_the_bridge_and_the_host_speak_one_protocol():
    assert f"\nPROTOCOL = {host.PROTOCOL} " in set_up.bridge_source("python")


@pytest.mark.usefixtures("calc")
def test_doctor_passes_once_all_is_set_up(run):
    assert "not installed" in run("doctor", "--calc", code=1)
    run("install", "--calc")
    assert "Trusted Sources" in run("doctor", "--calc", code=1)
    set_in_calc({f"{SECURITY}/SecureURL": "<it>file:///my%20games</it>"})
    assert "keep your games in /my games" in run("doctor", "--calc")


def test_doctor_finds_a_stale_bridge_and_a_lost_python(home):
    set_up.install()
    set_up.bridge_path().write_text(set_up.bridge_source(str(home / "gone")))
    with pytest.raises(OSError) as reason:  # in this system's words
        subprocess.run([home / "gone"])
    assert check("Python")[1:3] == (False, f"{home / 'gone'} does not start: {reason.value.strerror}")
    set_up.bridge_path().write_text(set_up.bridge_source(sys.executable) + "# older")
    assert "another version" in check("Calc's bridge").found
    set_up.bridge_path().write_text("")
    assert "damaged" in check("Calc's bridge").found


def test_doctor_finds_libreoffice_or_its_scripting_missing(home, monkeypatch):
    monkeypatch.setattr(set_up, "program", lambda: None)
    assert not check("LibreOffice").ok
    monkeypatch.setattr(set_up, "program", lambda: home / "program" / "soffice")
    assert "libreoffice-script-provider-python" in check("script provider").mend


@pytest.mark.parametrize(
    ("settings", "ok", "words"),
    [
        ({}, False, "High with no trusted folder"),
        ({f"{SECURITY}/MacroSecurityLevel": 1}, True, "Enable Macros"),
        ({f"{SECURITY}/MacroSecurityLevel": 0}, True, "every file"),
        ({f"{SECURITY}/MacroSecurityLevel": 1, f"{SECURITY}/DisableMacrosExecution": "true"}, False, "turned off"),
        ({f"{SECURITY}/MacroSecurityLevel": 1, "Office.Calc/Filter/Import/VBA/Executable": "false"}, False, "VBA"),
    ],
)
def test_doctor_reads_macro_security(settings, ok, words):
    set_in_calc(settings)
    assert check("security").ok is ok
    assert words in check("security").found
