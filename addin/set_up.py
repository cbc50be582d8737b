"""What the Start files run: installs this download into a Python environment of its own, and runs `turnsheet start`.

The environment is in the player's home folder, so the download can be deleted. Only Python's own library is at hand.
"""

import hashlib
import runpy
import subprocess
import sys
from pathlib import Path

DOWNLOAD = Path(__file__).resolve().parents[1]
HOME = Path.home() / ".turnsheet"  # as in turnsheet/files.py
ENVIRONMENT = HOME / "venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
RECEIPT = ENVIRONMENT / "installed-from.txt"
LOG = HOME / "install-log.txt"


def fingerprint() -> str:
    """Tells this download from any other, also from one of the same version."""
    paths = [DOWNLOAD / "pyproject.toml", *DOWNLOAD.glob("addin/turnsheet/**/*.*"), *DOWNLOAD.glob("templates/**/*.*")]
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
    steps: list[list[str | Path]] = [[PYTHON, "-I", "-m", "pip", "install", DOWNLOAD]]
    if not output_of("import pip; print('ok')"):  # it is missing, or the Python that it was made from is
        steps.insert(0, [sys.executable, "-I", "-m", "venv", "--clear", ENVIRONMENT])
    with LOG.open("wb") as log:
        for step in steps:
            done = subprocess.run(step, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            log.write(done.stdout)
            done.check_returncode()
    RECEIPT.write_text(fingerprint())


def main() -> int:
    try:
        if not is_installed():
            install()
        return subprocess.run([PYTHON, "-I", "-m", "turnsheet", "start"]).returncode
    except (OSError, subprocess.CalledProcessError) as error:
        cause = f"{error}." if isinstance(error, OSError) else f"The details are in {LOG}."
        print(f"Turnsheet could not be installed. {cause}")
        print("Check your internet connection, close Excel, and try again. Your games are as they were.")
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
