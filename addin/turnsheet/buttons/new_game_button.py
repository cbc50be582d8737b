"""The New Game button: another game, or one that is brought back from a log, a damaged file or a backup."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from turnsheet import api
from turnsheet.buttons import new_game
from turnsheet.engine.commands import parsed
from turnsheet.engine.contents import usual_charts
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.session import Outcome
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.hosts.open_window import Window
from turnsheet.saves import backups, files
from turnsheet.tables.names import resolve

T = TypeVar("T")
_MOST_LINES = 12  # Excel cuts a message off after some 1,000 characters


def ask_and_open(window: Window) -> None:
    """The player can cancel at any question."""
    ways: dict[str, Callable[[Window], Path | None]] = {rules.title: partial(_new, rules) for rules in GAMES.values()}
    ways |= {"Restore a game from its exported log": _restored, "Rescue a damaged game, or a backup": _rescued}
    numbered = {str(number): words for number, words in enumerate(ways, 1)}
    menu = "\n".join(f"{number}  {words}" for number, words in numbered.items())
    question = f"Which game? Type its number.\n{menu}"
    chosen = _ask(window, question, "1", lambda answer: numbered.get(answer) or resolve(answer, ways, "game"))
    if chosen and (path := ways[chosen](window)):
        try:
            window.open(path)
        except Refusal as refusal:
            raise Refusal(f"The new game is {path}. Open it yourself. {refusal}") from refusal


def tell_of_rescue(window: Window, outcome: Outcome, what_next: str) -> None:
    lines = outcome.sentences[:_MOST_LINES]
    if len(outcome.sentences) > _MOST_LINES:
        lines.append("The old file's Log has the rest.")
    window.say("\n".join([what_next, "", *lines, "", *outcome.notes]))


def _new(rules: AnyRules, window: Window) -> Path | None:
    answers, charts = {}, usual_charts(rules)
    for question in rules.new_questions(charts):
        answer = _ask(window, question.words, question.suggestion, partial(_checked, rules, charts, question.arg))
        if not answer:
            return None
        answers[question.arg] = answer
    return new_game.make(rules, answers)


def _restored(window: Window) -> Path | None:
    log = window.choose_file()
    return log and api.restore(log, _in_the_folder(log, "restored")).path


def _rescued(window: Window) -> Path | None:
    from turnsheet.migrate import rescue  # slow to import, and few clicks need it

    if not (game := window.choose_file()):
        return None
    outcome = rescue.rescue(game, path := _in_the_folder(game, "rescued"))
    tell_of_rescue(window, outcome, "Play on in the game that opens next.")
    return path


def _in_the_folder(source: Path, word: str) -> Path:
    """Where its macros are trusted."""
    return backups.free_name(files.games_folder() / f"{source.stem.partition('.backup')[0]} {word}.xlsm")


def _checked(rules: AnyRules, charts: object, arg: str, answer: str) -> str:
    parsed(rules.new_args, {arg: answer}, "new", charts)
    return answer


def _ask(window: Window, question: str, suggestion: str, read: Callable[[str], T]) -> T | None:
    """Asks until the answer can be read."""
    prompt, answer = question, suggestion
    while answer := window.ask(prompt, answer).strip():
        try:
            return read(answer)
        except Refusal as refusal:
            prompt = f"{refusal}\n\n{question}"
    return None
