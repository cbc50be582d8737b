"""Runs the README's test line for Windows under Wine: `python -m tests.windows.readme_line [PYTEST FLAGS]`."""

import re
import shlex
import sys
import tempfile
from pathlib import Path

from tests.support import wine


def main():
    (line,) = re.findall(r"^py .*pytest.*$", (wine.ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    print(line, flush=True)
    with tempfile.TemporaryDirectory() as folder, wine.running(Path(folder)) as windows:
        download = windows.download(windows.home / "turnsheet")
        # Step by step, since Wine's cmd misreads &&. This Python comes without the py launcher.
        for step in line.split(" && "):
            program, *words = shlex.split(step.replace("\\", "/"))
            place = wine.PYTHON if program == "py" else download / f"{program}.exe"
            with windows.start(place, *words, *sys.argv[1:] * ("pytest" in program), cwd=download) as running:
                for printed in running.stdout:
                    print(printed.decode(errors="replace").rstrip(), flush=True)
            if running.returncode:
                sys.exit(running.returncode)


if __name__ == "__main__":
    main()
