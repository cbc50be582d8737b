"""Makes games in the player's Documents, for the New Game button and for `turnsheet start`."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from turnsheet import api, backups, files
from turnsheet.engine.commands import parsed
from turnsheet.engine.contents import usual_charts
from turnsheet.engine.rules import AnyRules
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.hosts.open_window import Window
from turnsheet.tables.names import resolve

T = TypeVar("T")


def make(rules: AnyRules, answers: Mapping[str, str] | None = None) -> Path:
    """A new game, under the first name that is free."""
    args: dict[str, Any] = dict(answers or {})
    title = re.sub(r"[^\w ()-]", "", args.get("title", rules.title))[:60].strip()
    # `last_played` knows a game by the start of its name.
    name = rules.title if title in ("", rules.title) else f"{rules.title} - {title}"
    return api.new(rules.name, backups.free_name(files.games_folder() / f"{name}.xlsm"), **args).path


def beside(window: Window, word: str) -> Path:
    """A free name for a game that is made from the one in this window."""
    folder = window.path.parent if window.path else files.games_folder()
    return backups.free_name(folder / f"{Path(window.name).stem} {word}.xlsm")


def last_played(games: Iterable[AnyRules]) -> Path | None:
    paths = [path for rules in games for path in files.games_folder().glob(f"{rules.title}*.xlsm")]

    played = [path for path in paths if not backups.is_backup(path.name)]
    return max(played, key=lambda path: path.stat().st_mtime, default=None)


def ask_and_open(window: Window) -> None:
    """The New Game button. The player can cancel at any question."""
    numbered = {str(number): rules for number, rules in enumerate(GAMES.values(), 1)}
    titled = {rules.title: rules for rules in GAMES.values()}
    menu = "\n".join(f"{number}  {rules.title}" for number, rules in numbered.items())
    rules = _ask(
        window,
        f"Which game? Type its number.\n{menu}",
        "1",
        lambda answer: numbered.get(answer) or titled[resolve(answer, titled, "game")],
    )
    if rules is None:
        return
    answers, charts = {}, usual_charts(rules)
    for arg, question, suggestion in rules.new_questions(charts):
        answers[arg] = _ask(window, question, suggestion, partial(_checked, rules, charts, arg)) or ""
        if not answers[arg]:
            return
    path = make(rules, answers)
    try:
        window.open(path)
    except Refusal as refusal:
        raise Refusal(f"The new game is {path}. Open it yourself. {refusal}") from refusal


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
