"""What Calc's bridge starts, with its PROTOCOL. It takes one order after another, and ends when Calc does."""

import os
import sys

from turnsheet.buttons import clicks
from turnsheet.hosts import installed
from turnsheet.hosts.calc.window import PROTOCOL, Bridge, CalcWindow


def main(protocol: str, *_: str) -> None:
    bridge = Bridge(os.fdopen(os.dup(1), "wb"), sys.stdin.buffer)
    os.dup2(2, 1)  # neither a stray print nor the browser that shows a report may reach the bridge
    if protocol != str(PROTOCOL):
        bridge.ask("say", "Turnsheet has changed. Close Calc, and double-click Turnsheet's Start file.", True)
        return
    for order in bridge.orders():
        if installed.has_changed():  # the bridge then starts the new one
            return
        clicks.click(CalcWindow(bridge), order)


if __name__ == "__main__":
    main(*sys.argv[1:])
