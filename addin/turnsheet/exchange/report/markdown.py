"""The report as Markdown, for a forum or a terminal. A table stands in for the graphs."""

import re
from collections.abc import Iterable, Iterator, Sequence

from turnsheet.engine.story import Story
from turnsheet.exchange.report.telling import CREDIT, NOTHING_DECIDED, Report, Turn


def markdown(report: Report) -> str:
    story = report.story
    blocks = [
        f"# {_literal(report.title)}: after-action report",
        f"**{_literal(story.standing)}.** {_literal(story.circumstances)}",
        _list(f"{side}: {', '.join(f'{n} {what}' for n, what in own)}." for side, own in story.tallies.items()),
        f"## {report.deciding_heading}",
        _list(story.deciding) or NOTHING_DECIDED,
        *_courses(story),
        *_careers(story),
        *(block for turn in report.turns for block in _turn(turn)),
        f"*{CREDIT}*",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _courses(story: Story) -> Iterator[str]:
    columns = {
        f"{course.title}, {side}": figures
        for course in (story.strength, story.losses)
        for side, figures in course.figures.items()
    }
    if turns := sorted({turn for figures in columns.values() for turn in figures}):
        yield "## Strength and losses"
        rows = [(turn, *(figures.get(turn, "") for figures in columns.values())) for turn in turns]
        yield _table((story.turn_word, *columns), rows)


def _careers(story: Story) -> Iterator[str]:
    if any(story.careers.values()):
        yield f"## {story.careers_title}"
    for side, careers in story.careers.items():
        if careers:
            yield f"### {_literal(side)}"
            yield _table(story.career_headings, [(name, *figures, words) for name, figures, words in careers])


def _turn(turn: Turn) -> Iterator[str]:
    yield f"## {turn.heading}"
    yield turn.brief and f"*{_literal(turn.brief)}*"
    for during, sentences in turn.passages:
        if during:
            yield f"### {_literal(during)}"
        yield " ".join(map(_literal, sentences)) if during else _list(sentences)


def _list(sentences: Iterable[str]) -> str:
    return "\n".join(f"- {_literal(sentence)}" for sentence in sentences)


def _table(headings: Sequence[str], rows: Sequence[Sequence[str | int]]) -> str:
    rule = ["--:" if isinstance(cell, int) else ":--" for cell in rows[-1]]
    lines = [map(_literal, headings), rule, *((_cell(cell) for cell in row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _cell(cell: str | int) -> str:
    return _literal(cell) if isinstance(cell, str) else str(cell)


def _literal(words: str) -> str:
    """Text that Markdown shows as it is, whatever a player has called a unit."""
    words = re.sub(r"[\\`*_\[\]<>&~|#]", r"\\\g<0>", words.strip())
    return re.sub(r"^([0-9]+(?=[.)] ))?([+.)-])", r"\1\\\2", words)
