"""The New Game button."""

from functools import partial
from pathlib import Path

from turnsheet.buttons import menus, new_game
from turnsheet.engine.commands import parsed
from turnsheet.engine.contents import usual_charts
from turnsheet.engine.rules import AnyRules
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.hosts.open_window import Window


def ask_and_open(window: Window) -> None:
    games = {rules.title: rules for rules in GAMES.values()}
    chosen = menus.choose(window, "Which game?", list(games), "game")
    if chosen and (path := _new(games[chosen], window)):
        try:
            window.open(path)
        except Refusal as refusal:
            raise Refusal(f"The new game is {path}. Open it yourself. {refusal}") from refusal


def _new(rules: AnyRules, window: Window) -> Path | None:
    answers, charts = {}, usual_charts(rules)
    for question in rules.new_questions(charts):
        answer = menus.ask(window, question.words, question.suggestion, partial(_checked, rules, charts, question.arg))
        if not answer:
            return None
        answers[question.arg] = answer
    return new_game.make(rules, answers)


def _checked(rules: AnyRules, charts: object, arg: str, answer: str) -> str:
    parsed(rules.new_args, {arg: answer}, "new", charts)
    return answer
