"""What a game supplies for its after-action report, beyond the facts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Course(NamedTuple):
    """A figure for each side, turn by turn."""

    title: str
    note: str
    figures: Mapping[str, Mapping[int, int]]  # by side and turn


class Career(NamedTuple):
    """What one formation, or the like, has done and suffered."""

    name: str
    figures: Sequence[int]
    story: str


class Story(NamedTuple):
    is_over: bool
    standing: str  # how things stand, in a few words
    circumstances: str
    tallies: Mapping[str, Sequence[tuple[int | str, str]]]  # by side: its chief figures, each with what it counts
    deciding: Sequence[str]  # what decided it, or has so far
    turn_word: str
    strength: Course
    losses: Course
    careers_title: str
    career_headings: Sequence[str]  # for the name, each figure and the story
    careers: Mapping[str, Sequence[Career]]  # by side
    briefs: Mapping[int, Sequence[str]]  # by turn


def tally(number: int, noun: str, rest: str) -> tuple[int, str]:
    """Return a figure and what it counts, as in 1 'step lost' or 2 'steps lost'."""
    return number, f"{noun}{'' if number == 1 else 's'} {rest}".strip()
