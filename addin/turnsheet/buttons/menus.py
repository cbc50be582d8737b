"""Questions that a button asks in a dialog, until it can read the answer. The player can cancel at any."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from turnsheet.errors import Refusal
from turnsheet.hosts.open_window import Window
from turnsheet.tables.names import resolve

T = TypeVar("T")


def choose(window: Window, question: str, options: Sequence[str], noun: str = "choice") -> str | None:
    """Return the option whose number, or some of whose words, the player types."""
    numbered = {str(number): words for number, words in enumerate(options, 1)}
    menu = "\n".join(f"{number}  {words}" for number, words in numbered.items())
    question = f"{question} Type its number.\n{menu}"
    return ask(window, question, "1", lambda answer: numbered.get(answer) or resolve(answer, options, noun))


def ask(window: Window, question: str, suggestion: str, read: Callable[[str], T]) -> T | None:
    prompt, answer = question, suggestion
    while answer := window.ask(prompt, answer).strip():
        try:
            return read(answer)
        except Refusal as refusal:
            prompt = f"{refusal}\n\n{question}"
    return None
