"""The report as one web page that fetches nothing. It is built as a tree, so a player's text stays text."""

from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from typing import Any

from lxml import etree
from lxml.builder import E

from turnsheet.engine.story import Career, Course, Story
from turnsheet.exchange.report import graphs
from turnsheet.exchange.report.telling import CREDIT, NOTHING_DECIDED, Report, Turn


def page(report: Report) -> str:
    story = report.story
    head = E.head(
        E.meta(charset="utf-8"),
        E.meta(name="viewport", content="width=device-width, initial-scale=1"),
        E.title(f"{report.title}: after-action report"),
        E.link(rel="icon", href="data:,"),  # or a browser asks for one
        E.style((files(__package__) / "page.css").read_text("utf-8")),
    )
    top = E.header(
        E.p(_a("over"), "After-action report"),
        E.h1(report.title),
        E.p(_a("standing"), story.standing),
        E.p(story.circumstances),
    )
    sections = (
        E.div(_a("pair sides"), *_tallies(story)),
        E.h2(report.deciding_heading),
        E.ul(_a("deciding"), *map(E.li, story.deciding)) if story.deciding else E.p(NOTHING_DECIDED),
        *_graphs(story),
        *_careers(story),
        *_turns(report),
    )
    whole = E.html(head, E.body(top, E.main(*sections), E.footer(CREDIT)), lang="en")
    return etree.tostring(whole, method="html", encoding="unicode", doctype="<!DOCTYPE html>") + "\n"


def _a(style: str) -> dict[str, str]:
    return {"class": style}


def _tallies(story: Story) -> Iterator[Any]:
    for number, (side, tallies) in enumerate(story.tallies.items(), 1):
        figures = (E.li(E.strong(str(figure)), f" {what}") for figure, what in tallies)
        yield E.section(_a(f"side{number}"), E.h3(side), E.ul(*figures))


def _graphs(story: Story) -> Iterator[Any]:
    ways = ((story.strength, graphs.lines), (story.losses, graphs.bars))
    if drawn := [_graph(course, draw, story.turn_word) for course, draw in ways if any(course.figures.values())]:
        yield E.h2("Strength and losses")
        yield E.div(_a("pair"), *drawn)


def _graph(course: Course, draw: Callable[[Course, str], Any], turn_word: str) -> Any:
    key = (E.span(_a(f"key side{number}"), side) for number, side in enumerate(course.figures, 1))
    caption = E.figcaption(E.h3(course.title), *key)
    return E.figure(caption, draw(course, turn_word), E.p(_a("note"), course.note))


def _careers(story: Story) -> Iterator[Any]:
    if any(story.careers.values()):
        yield E.h2(story.careers_title)
    for number, (side, careers) in enumerate(story.careers.items(), 1):
        if careers:
            headings = E.tr(*(E.th(heading, scope="col") for heading in story.career_headings))
            rows = (_career(career, story.career_headings[1:-1]) for career in careers)
            yield E.table(_a(f"side{number}"), E.caption(side), E.thead(headings), E.tbody(*rows))


def _career(career: Career, headings: Sequence[str]) -> Any:
    """Return a table's row. Each figure has its heading with it, for a phone, which has no room for the columns."""
    figures = (
        E.td({"data-heading": heading}, _a("figure" if figure else "figure none"), str(figure))
        for heading, figure in zip(headings, career.figures, strict=True)
    )
    return E.tr(E.th(career.name, scope="row"), *figures, E.td(career.story))


def _turns(report: Report) -> Iterator[Any]:
    if report.turns:
        yield E.h2(f"{report.story.turn_word} by {report.story.turn_word.lower()}")
    for turn in report.turns:
        yield E.details(E.summary(E.strong(turn.heading), " ", E.span(turn.brief)), E.div(*_detail(turn)))


def _detail(turn: Turn) -> Iterator[Any]:
    for during, sentences in turn.passages:
        if during:
            yield E.h4(during)
        yield E.ul(*map(E.li, sentences))
