"""What Calc's bridge runs: `PROTOCOL BUTTON` for a click, and `PROTOCOL` alone after the player has saved."""

import sys

from turnsheet.buttons import click
from turnsheet.errors import Refusal
from turnsheet.hosts.calc.window import PROTOCOL, Bridge, CalcWindow
from turnsheet.xlsx.calc_saved import mend_open_file


def main(protocol: str, button: str | None = None) -> None:
    bridge = Bridge(sys.stdout.buffer, sys.stdin.buffer)
    sys.stdout = sys.stderr  # a stray print must not reach the bridge
    if protocol != str(PROTOCOL):
        bridge.ask("say", "Turnsheet has changed. Close Calc, and run 'turnsheet install --calc'.", True)
        return
    window = CalcWindow(bridge)
    if button:
        click(window, button)
        return
    try:
        mend_open_file(window.path)
    except Refusal as refusal:
        window.say(str(refusal), refused=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
