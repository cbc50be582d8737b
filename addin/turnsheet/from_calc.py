"""What Calc's bridge starts, with its PROTOCOL. It takes one order after another, and ends when Calc does."""

import sys

from turnsheet import buttons, installed
from turnsheet.errors import Refusal
from turnsheet.hosts.calc.window import PROTOCOL, Bridge, CalcWindow
from turnsheet.xlsx.calc_saved import mend_open_file


def main(protocol: str, *_: str) -> None:
    bridge = Bridge(sys.stdout.buffer, sys.stdin.buffer)
    sys.stdout = sys.stderr  # a stray print must not reach the bridge
    if protocol != str(PROTOCOL):
        bridge.ask("say", "Turnsheet has changed. Close Calc, and run 'turnsheet install --calc'.", True)
        return
    for order in bridge.orders():
        if installed.has_changed():  # the bridge then starts the new one
            return
        _carry_out(CalcWindow(bridge), order)


def _carry_out(window: CalcWindow, button: str) -> None:
    """With no button, the player has just saved."""
    if button:
        buttons.click(window, button)
        return
    try:
        mend_open_file(window.path)
    except Refusal as refusal:
        window.say(str(refusal), refused=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
