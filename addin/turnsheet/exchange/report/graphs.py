"""Draws a figure for each side over the turns, as SVG. The page's style sheet gives the colours."""

import math
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from lxml.builder import E

from turnsheet.engine.story import Course

_WIDTH, _HEIGHT = 420, 230  # so narrow that the words keep their size on a phone
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, _WIDTH - 30, 14, _HEIGHT - 42
_MOST_LINES, _MOST_LABELS = 5, 10
_LINE_HEIGHT = 13
_WIDEST_BAR = 22


class _Axes:
    def __init__(self, course: Course) -> None:
        self.turns = sorted({turn for figures in course.figures.values() for turn in figures})
        every = [figure for figures in course.figures.values() for figure in figures.values()]
        least, most = min(0, *every), max(1, *every)
        step = _round_step((most - least) / _MOST_LINES)
        self._levels = range(math.floor(least / step) * step, math.ceil(most / step) * step + 1, step)
        self.room = (_RIGHT - _LEFT) / len(self.turns)  # for one turn

    def x(self, turn: int) -> float:
        return _LEFT + (turn - self.turns[0] + 0.5) * self.room

    def y(self, figure: int) -> float:
        return _BOTTOM - (figure - self._levels[0]) / (self._levels[-1] - self._levels[0]) * (_BOTTOM - _TOP)

    def drawn(self, turn_word: str) -> Iterator[Any]:
        for level in self._levels:
            yield _shape("line", "grid" if level else "base", x1=_LEFT, x2=_RIGHT, y1=self.y(level), y2=self.y(level))
            yield _shape("text", "level", str(level), x=_LEFT - 7, y=self.y(level) + 4)
        step = _round_step(len(self.turns) / _MOST_LABELS)
        for turn in (turn for turn in self.turns if turn % step == 0 or turn == self.turns[0]):
            yield _shape("text", "turn", str(turn), x=self.x(turn), y=_BOTTOM + 18)
        yield _shape("text", "turn", turn_word, x=(_LEFT + _RIGHT) / 2, y=_HEIGHT - 5)


def lines(course: Course, turn_word: str) -> Any:
    axes, shapes = _Axes(course), []
    ends = [axes.y(figures[axes.turns[-1]]) for figures in course.figures.values()]
    for number, ((side, figures), end) in enumerate(zip(course.figures.items(), _apart(ends), strict=True), 1):
        points = " ".join(f"{axes.x(turn):.1f},{axes.y(figure):.1f}" for turn, figure in figures.items())
        shapes.append(E.polyline({"class": f"side{number}", "points": points}))
        for turn, figure in figures.items():
            told = E.title(f"{turn_word} {turn}, {side}: {figure}")
            radius = min(3.5, axes.room / 6)
            shapes.append(_shape("circle", f"side{number}", told, cx=axes.x(turn), cy=axes.y(figure), r=radius))
        last = axes.turns[-1]
        shapes.append(_shape("text", f"end side{number}", str(figures[last]), x=axes.x(last) + 8, y=end + 4))
    return _svg(course, *axes.drawn(turn_word), *shapes)


def bars(course: Course, turn_word: str) -> Any:
    axes, shapes = _Axes(course), []
    width = min(_WIDEST_BAR, axes.room * 0.8 / len(course.figures))
    for number, (side, figures) in enumerate(course.figures.items(), 1):
        for turn, figure in _other_than_zero(figures):
            left = axes.x(turn) + (number - 1 - len(course.figures) / 2) * width
            top, bottom = sorted((axes.y(figure), axes.y(0)))
            told = E.title(f"{turn_word} {turn}, {side}: {figure}")
            shapes.append(_shape("rect", f"side{number}", told, x=left, y=top, width=width, height=bottom - top))
    return _svg(course, *axes.drawn(turn_word), *shapes)


def _other_than_zero(figures: Mapping[int, int]) -> list[tuple[int, int]]:
    return [(turn, figure) for turn, figure in figures.items() if figure]


def _apart(heights: list[float]) -> list[float]:
    """Return the heights of two labels, moved so that one does not cover the other."""
    if len(heights) != 2 or abs(heights[0] - heights[1]) >= _LINE_HEIGHT:
        return heights
    middle, half = sum(heights) / 2, math.copysign(_LINE_HEIGHT / 2, heights[0] - heights[1])
    return [middle + half, middle - half]


def _round_step(least: float) -> int:
    steps = (int(first * 10**power) for power in count() for first in (1, 2, 5))
    return next(step for step in steps if step >= least)


def _shape(tag: str, style: str, *content: Any, **places: float) -> Any:
    return E(tag, {"class": style, **{name: f"{place:.1f}" for name, place in places.items()}}, *content)


def _svg(course: Course, *shapes: Any) -> Any:
    return E.svg({"viewBox": f"0 0 {_WIDTH} {_HEIGHT}", "role": "img", "aria-label": course.title}, *shapes)
