"""What a result of the Combat or the Engagement chart does. It is read from the chart's own words."""

import re
from typing import NamedTuple

from turnsheet.errors import counted
from turnsheet.tables.values import fold


class Result(NamedTuple):
    own: int = 0  # steps that the attacker or the firer loses
    enemy: int = 0
    each: bool = False  # every defending unit loses a step, in place of a situational retreat
    retreat: str = ""  # SITUATIONAL or FORCED
    dropped: bool = False
    traffic: bool = False
    unread: str = ""  # words of the player's own

    def in_short(self) -> str:
        """As the odds list it."""
        parts = {
            f"you lose {self.own}": self.own,
            f"they lose {self.enemy}": self.enemy,
            "each of theirs loses 1": self.each,
            "they retreat": self.retreat,
            "Support drops": self.dropped,
            self.unread: self.unread,
        }
        return ", ".join(words for words, holds in parts.items() if holds) or "nothing"


SITUATIONAL, FORCED = "situational", "forced"


def read(words: str, prepared: bool = False, holds: bool = False) -> Result:
    """`prepared` is the defender's Prepared Defense, and with `holds` it stays where a retreat is situational."""
    result, unread = Result(), []
    for clause in words.split(";"):
        said = fold(clause)
        before = result
        if (lost := re.search("(attacker|firer|defender|target|both) loses? ([0-9]+)", said)) is not None:
            steps = 0 if "only against prepared defense" in said and not prepared else int(lost[2])
            result = result._replace(
                own=steps if lost[1] in ("attacker", "firer", "both") else result.own,
                enemy=steps if lost[1] in ("defender", "target", "both") else result.enemy,
            )
        if "situational retreat" in said:
            result = result._replace(each=True) if holds else result._replace(retreat=SITUATIONAL)
        elif "retreat" in said:
            result = result._replace(retreat=FORCED)
        result = result._replace(
            dropped=result.dropped or "dropped" in said, traffic=result.traffic or "traffic" in said
        )
        if result == before and not lost and said not in ("nothing", "no effect", "-", ""):
            unread.append(clause.strip().rstrip("."))
    return result._replace(unread="; ".join(unread))


def steps_from(steps: int, whom: str) -> str:
    return f"take {counted(steps, 'step')} from {whom}"
