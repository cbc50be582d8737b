"""The after-action report: the game turn by turn, as Markdown."""

import re
from itertools import groupby
from pathlib import Path

from turnsheet.engine.session import Session
from turnsheet.exchange import displace


def report(session: Session) -> str:
    rules, scene = session.rules, session.scene
    lines = [f"# {_literal(rules.title_of(scene.charts))}: after-action report", "", "## Where the game stands", ""]
    lines += [f"- {_literal(line)}" for line in rules.status(scene)[1]]
    for (turn, day), events in groupby(rules.retold(scene), lambda event: (event.turn, event.day)):
        lines += ["", f"## {rules.heading(turn, day)}", ""]
        lines += [f"- {_literal(event.sentence)}" for event in events if not event.minor]
    return "\n".join([*lines, "", "*Kept with Turnsheet, an unofficial play aid.*", ""])


def write_report(session: Session, game: str, out: Path) -> list[str]:
    """Write the report of the workbook whose file is `game`. Gives notes for the player."""
    return displace.write(out, report(session).encode(), displace.subject(session, game, "report"))


def _literal(words: str) -> str:
    """Text that Markdown shows as it is, whatever a player has called a unit."""
    words = re.sub(r"[\\`*_\[\]<>&~|]", r"\\\g<0>", words.strip())
    return re.sub(r"^([0-9]+(?=[.)] ))?([#+.)-])", r"\1\\\2", words)
