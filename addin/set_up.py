"""What the Start files run: installs this download into a Python environment of its own, and runs `turnsheet start`.

The environment is in the player's home folder, so the download can be deleted. Only Python's own library is at hand.
"""

import hashlib
import re
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

DOWNLOAD = Path(__file__).resolve().parents[1]
HOME = Path.home() / ".turnsheet"  # as in turnsheet/files.py
ENVIRONMENT = HOME / "venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
RECEIPT = ENVIRONMENT / "installed-from.txt"
LOG = HOME / "install-log.txt"
VERSIONS = DOWNLOAD / "addin" / "tested-versions.txt"
GOOD_PYTHON = "3.14"  # CI checks that every library is ready-made for it. The Start files look for it first.
WHICH_PYTHON = "import sys, sysconfig; print(sys.version_info[:2], sysconfig.get_platform())"


def fingerprint() -> str:
    """Tells this download from any other, also from one of the same version."""
    paths = [
        DOWNLOAD / "pyproject.toml",
        VERSIONS,
        *DOWNLOAD.glob("addin/turnsheet/**/*.*"),
        *DOWNLOAD.glob("templates/**/*.*"),
    ]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths) if path.suffix != ".pyc")).hexdigest()


def output_of(code: str) -> str:
    """What the environment's Python prints for `code`, or '' if it cannot run it."""
    try:
        return subprocess.run([PYTHON, "-I", "-c", code], capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return ""


def numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def is_installed() -> bool:
    """An older download never replaces a newer Turnsheet, whose games it might not open."""
    installed = output_of("import turnsheet; print(turnsheet.__version__)")
    if not installed:
        return False
    offered = runpy.run_path(str(DOWNLOAD / "addin" / "turnsheet" / "version.py"))["__version__"]
    return numbers(installed) > numbers(offered) or (RECEIPT.is_file() and RECEIPT.read_text() == fingerprint())


def install() -> None:
    print("Installing Turnsheet. This needs the internet, and takes a few minutes.", flush=True)
    HOME.mkdir(exist_ok=True)
    LOG.write_bytes(b"")
    if not output_of("import pip; print('ok')"):  # it is missing, or the Python that it was made from is
        make_environment()
    try:
        install_libraries()
    except subprocess.CalledProcessError:
        # The player may have been told to get another Python, and has.
        if not lacks_a_library() or output_of(WHICH_PYTHON) == f"{sys.version_info[:2]} {sysconfig.get_platform()}":
            raise
        make_environment()
        install_libraries()
    RECEIPT.write_text(fingerprint())


def make_environment() -> None:
    run(sys.executable, "-I", "-m", "venv", "--clear", ENVIRONMENT)


def install_libraries() -> None:
    """Only ready-made ones, since a player has no compiler."""
    run(PYTHON, "-I", "-m", "pip", "install", "--only-binary", ":all:", "--constraint", VERSIONS, DOWNLOAD)


def run(*command: str | Path) -> None:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    LOG.write_bytes(done.stdout)
    done.check_returncode()


def log_has(pattern: str) -> bool:
    return bool(re.search(pattern, LOG.read_text(errors="replace"))) if LOG.is_file() else False


def lacks_a_library() -> bool:
    """pip ends in the same words if it is offline, but then it has also retried."""
    return log_has("No matching distribution|ResolutionImpossible") and not log_has("Retrying|Could not fetch URL")


def advice(error: Exception) -> str:
    if getattr(error, "winerror", 0) == 4551 or log_has("WinError 4551|Application Control policy"):
        return (
            "Windows' Smart App Control has blocked a file. Right-click Turnsheet's ZIP, choose Properties, tick "
            "Unblock, and unpack it again."
        )
    if lacks_a_library():
        return (
            f"A library that Turnsheet needs is not ready for this Python. Install Python {GOOD_PYTHON} from "
            "https://www.python.org/downloads/ (on Windows the 64-bit one, also on an ARM laptop), and try again."
        )
    return "Check your internet connection, close Excel, and try again."


def main() -> int:
    try:
        if not is_installed():
            install()
        return subprocess.run([PYTHON, "-I", "-m", "turnsheet", "start", "--ask"]).returncode
    except (OSError, subprocess.CalledProcessError) as error:
        cause = f"{error}." if isinstance(error, OSError) else f"The details are in {LOG}."
        print(f"Turnsheet could not be installed. {cause}")
        print(f"{advice(error)} Your games are as they were.")
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
