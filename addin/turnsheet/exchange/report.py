"""The after-action report: the game turn by turn, as Markdown."""

import re
from itertools import groupby

from turnsheet.engine.session import Session


def report(session: Session) -> str:
    rules, scene = session.rules, session.scene
    lines = [f"# {rules.title}: after-action report", "", "## Where the game stands", ""]
    lines += [f"- {_literal(line)}" for line in rules.status(scene)[1]]
    for (turn, day), events in groupby(scene.events, lambda event: (event.turn, event.day)):
        lines += ["", f"## {rules.heading(turn, day)}", ""]
        lines += [f"- {_literal(event.sentence)}" for event in events if not event.minor]
    return "\n".join([*lines, "", "*Kept with Turnsheet, an unofficial play aid.*", ""])


def _literal(words: str) -> str:
    """Text that Markdown shows as it is, whatever a player has called a unit."""
    words = re.sub(r"[\\`*_\[\]<>&~|]", r"\\\g<0>", words.strip())
    return re.sub(r"^([0-9]+(?=[.)] ))?([#+.)-])", r"\1\\\2", words)
