"""The after-action report: each side's figures, and then each turn by its activations, as Markdown or a web page."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from turnsheet.engine.facts import GIVEN, Fact
from turnsheet.engine.session import Session
from turnsheet.errors import listed
from turnsheet.exchange import displace

if TYPE_CHECKING:
    import pandas

# The kinds of event that come by the dozen, with the words for a list of them.
_IN_ONE_LINE = {
    "added": "Added",
    "arrival": "Arrivals",
    "removal": "Removals",
    "never arrives": "Never arriving",
    "activation": "Activations",
}
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #24323f; max-width: 52em; margin: 2em auto; padding: 0 1em }
h2 { border-bottom: 2px solid #24323f; margin-top: 1.8em } h3 { margin-bottom: .2em } ul { margin-top: .2em }
table { border-collapse: collapse; margin: .8em 0 } th { background: #dde4eb }
th, td { padding: .15em .8em; border-bottom: 1px solid #d5dae0 }
"""


def report(session: Session) -> str:
    from turnsheet.exchange import summaries  # it imports pandas

    rules, scene = session.rules, session.scene
    facts = rules.facts(scene)
    lines = [
        f"# {_literal(rules.title_of(scene.charts))}: after-action report",
        "",
        _literal(rules.status(scene)[1][0]),
    ]
    for player, tables in summaries.of_each_side(facts, rules.heading):
        lines += ["", f"## {_literal(player)}"]
        lines += [line for table in tables for line in ("", *_table(table))]
    if any(fact.event.roll for fact in facts):
        lines += ["", "Luck is how many pips a side's dice showed above their average, or below it."]
    for (turn, day), of_turn in groupby(facts, lambda fact: (fact.event.turn, fact.event.day)):
        lines += ["", f"## {rules.heading(turn, day)}"]
        told = (fact for fact in of_turn if not fact.further and not fact.event.minor)
        for during, part in groupby(told, lambda fact: fact.during):
            sentences = list(map(_literal, _sentences(list(part))))
            if during:
                lines += ["", f"### {_literal(during)}", "", " ".join(sentences)]
            else:
                lines += ["", *(f"- {sentence}" for sentence in sentences)]
    return "\n".join([*lines, "", "*Kept with Turnsheet, an unofficial play aid.*", ""])


def write_report(session: Session, game: str, out: Path) -> list[str]:
    """Write the report of the workbook whose file is `game`, as a web page if `out` is named like one."""
    words = report(session)
    if out.suffix.lower() in (".html", ".htm"):
        words = _web_page(session.rules.title_of(session.scene.charts), words)
    return displace.write(out, words.encode(), displace.subject(session, game, "report"))


def _web_page(title: str, markdown: str) -> str:
    from markdown_it import MarkdownIt  # few commands need it

    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    head = f'<meta charset="utf-8"><title>{html.escape(title)}</title><style>{_STYLE}</style>'
    return f'<!DOCTYPE html>\n<html lang="en"><head>{head}</head><body>\n{body}</body></html>\n'


def _table(table: "pandas.DataFrame") -> Iterator[str]:
    yield f"| {' | '.join(table.columns)} |"
    yield f"| :-- |{' --: |' * (len(table.columns) - 1)}"
    for name, *figures in table.itertuples(index=False):
        yield f"| {_literal(name)} | {' | '.join(f'{figure:g}' for figure in figures)} |"


def _sentences(facts: Sequence[Fact]) -> Iterator[str]:
    """Each event's sentence, but one for all of a side's points, and one for what several do alike."""
    alike: dict[object, list[Fact]] = {}
    for place, fact in enumerate(facts):
        formation = fact.formation if fact.unit else ""
        key = (fact.what, fact.player, formation, fact.result) if fact.what in (GIVEN, *_IN_ONE_LINE) else place
        alike.setdefault(key, []).append(fact)
    for first, *others in alike.values():
        if not others:
            yield first.event.sentence
        elif first.what == GIVEN:
            yield f"{first.player} gets {listed((f'{fact.amount} {fact.pool}' for fact in (first, *others)), 'and')}."
        else:
            whose = first.formation if first.unit and first.formation else first.player
            names = listed((fact.unit or fact.formation for fact in (first, *others)), "and")
            yield f"{_IN_ONE_LINE[first.what]}, {whose}{f' ({first.result})' if first.result else ''}: {names}."


def _literal(words: str) -> str:
    """Text that Markdown shows as it is, whatever a player has called a unit."""
    words = re.sub(r"[\\`*_\[\]<>&~|#]", r"\\\g<0>", words.strip())
    return re.sub(r"^([0-9]+(?=[.)] ))?([+.)-])", r"\1\\\2", words)
