"""What makes one game of the series its own, apart from its charts. It is read from templates/NAME/title.toml."""

import msgspec
from msgspec import Struct

from turnsheet.engine.templates import template_text


class _Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class EntryDie(_Part, frozen=True):
    """The die of the groups that roll to enter."""

    name: str  # in a command
    label: str  # on the Turn sheet


class SurgeWords(_Part, frozen=True):
    line: str  # a surge keeps to one side of it
    entry_area: str  # where a surge's units return, after "North of"
    lead: str  # the surge that the lists, the Order of Arrival's second formation and the Outlook are for
    short: str  # the same in one word, for the names of tables and JSON keys
    commands: dict[str, str]  # a word for the surge command, by surge
    legible: tuple[str, ...] = ()  # all that can be read of the lead's list of what leaves, if the rest is lost


class RuleNumbers(_Part, frozen=True):
    first_primary: str
    heavy_tanks: str


class Title(_Part, frozen=True):
    name: str  # its folder
    series: str
    title: str
    players: tuple[str, ...]  # as its sheets call them. The Players chart has their names
    formula_prefix: str
    entry_die: EntryDie
    surges: SurgeWords
    rule_numbers: RuleNumbers
    captions: dict[str, str]  # what this title adds above a table, by the table's name
    assigned: tuple[str, ...] = ()  # independent units that the Order of Arrival brings on in a formation
    year: int = 0  # of a date that is typed without one. With none, it is a game for the player to fill in

    def side_of_line(self, side: str) -> str:
        return f"{side.lower()} of the {self.surges.line}"


def read_title(name: str) -> Title:
    return msgspec.convert({"name": name, **msgspec.toml.decode(template_text(name, "title.toml"))}, Title)
