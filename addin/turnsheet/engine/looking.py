"""Shows a pick while the sheets hold typing that only a click can take up, such as a slip."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnsheet.engine.commands import Command
from turnsheet.engine.contents import scene_of, shown
from turnsheet.engine.dice import Dice
from turnsheet.engine.opening import Opened
from turnsheet.tables.host import Change


def changes_around_typing(game: Opened, picks: Sequence[Command]) -> list[Change]:
    """The changes that show these picks in the game as it is logged. There are none if they would cover any typing."""
    rules, book = game.rules, game.book
    before = scene_of(rules, game.log, game.stamp.selection)
    selection = before.selection
    for pick in picks:
        selection = rules.decide(before.state, before.charts, pick, Dice(), selection).selection
    made = replace(selection, after_click=game.log.last_click)
    was, now = rules.views(before), shown(rules, replace(before, selection=selection), game.log, made)
    changed = [rules.tables[name] for name in now if now[name] != was.get(name) and book.has(rules.tables[name])]
    if any(book.show(spec, was[spec.name]) for spec in changed if spec.name in was):
        return []
    return list(filter(None, (book.show(spec, now[spec.name]) for spec in changed)))
