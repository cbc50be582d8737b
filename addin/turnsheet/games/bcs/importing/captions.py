"""Reads the words that stand over a part of a list, such as Blue Set Up, Turn 3 reinforcements or Withdrawals."""

import re
from datetime import date, timedelta

from turnsheet.errors import Refusal
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.unit_lists import has_a_size, is_a_name
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing.sides import players_in, sole_player_in, without_the_player, words_of
from turnsheet.tables.dates import MONTHS
from turnsheet.tables.grid import NOWHERE, Spot
from turnsheet.tables.values import bare, fold, unmarked

# What a caption can say of the units under it, from the most general on. A time of None is the start.
PLAYER, TIME, WAY, FORMATION = "player", "time", "way", "formation"
Caption = dict[str, Spot]

LEAVES = (
    r"remov(?:e|es|ed|als?)|withdr[ae]w(?:s|n|als?|ls?|ing)?|exits?|depart(?:s|ures?)?|leav(?:es?|ing)"
    r"|(?:recall|disband)(?:s|ed)?|(?:eliminate|retire)[sd]?|loses?"
)
_SHORT_WAYS = {"in": w.ARRIVE, "out": w.REMOVE, "wd": w.REMOVE}  # which say so only as a whole cell
_ARRIVES = r"arriv(?:als?|es?|ing)|reinf(?:s|orcements?)?|enter(?:s|ing)?|add(?:ed|itions?)?"
_AT_START = r"set|up|setups?|start(?:s|ing)?|initial|deployments?|map"
_OF_A_TITLE = r"order|battle|oob|roster"
_OTHERS = (
    r"the|of|for|from|on|at|in|to|be|and|s|play|game|player|side|forces?|units?|troops|army|list|schedule|1[0-9]{3}"
)
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS) + "|sept"
_DAY = "[0-9]{1,2}(?:st|nd|rd|th)?"
_TURN = re.compile(r"\b(?:(?:game[ -]?)?turn|gt)[ .#:]*([0-9]+)\b|\b([0-9]+)(?:st|nd|rd|th) turn\b")
_DATE = re.compile(
    rf"(?i)\b(?:{_DAY}\.?[ -](?:{_MONTH})(?:\.?[ ,-]+'?[0-9]{{2,4}})?|(?:{_MONTH})\.? {_DAY}(?:,? [0-9]{{4}})?"
    r"|1[0-9]{3}-[0-9]{2}-[0-9]{2})\b"
)
_LIKE_A_CAPTION = re.compile(rf"\b(?:turns?|reinforcements?|arrivals?|{LEAVES}|set ?up|at start|forces)\b")
_NOTE = re.compile(
    r"(?:notes?|nb|sources?|legend|key|version|printed|exported|created|generated|updated|copyright)\b|page [0-9]|.*©"
)
_LONGEST_NAME = 8  # words


def caption_of(spot: Spot, charts: Charts) -> Caption:
    """Return what a cell says of the units under it, or nothing if it has any other words."""
    if way := _SHORT_WAYS.get(bare(spot.value)):
        return {WAY: Spot(way, spot.where)}
    time, rest = _time_and_rest(spot, charts)
    said, found = words_of(rest), Caption()
    if player := sole_player_in(rest, charts):
        said = without_the_player(said, player, charts)
        found[PLAYER] = Spot(charts.players[player - 1], spot.where)
    if not all(re.fullmatch("|".join((LEAVES, _ARRIVES, _AT_START, _OF_A_TITLE, _OTHERS)), word) for word in said):
        return {}

    def has(pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in said)

    is_at_start = has(_AT_START) and not has(LEAVES) and not has(_ARRIVES)
    if is_at_start:
        found[TIME] = Spot(None, spot.where)
    elif time and not has(_OF_A_TITLE):  # the date of an order of battle is not when its units arrive
        found[TIME] = time
    if has(LEAVES) != has(_ARRIVES) and not (has(_AT_START) and has("and")):
        found[WAY] = Spot(w.REMOVE if has(LEAVES) else w.ARRIVE, spot.where)
    return found


def is_a_player(spot: Spot, charts: Charts) -> bool:
    return list(caption_of(spot, charts)) == [PLAYER]


def means_leave(spot: Spot, charts: Charts) -> bool:
    """Tell whether a cell says that units leave, and has no other words than a caption's."""
    return caption_of(spot, charts).get(WAY, NOWHERE).value == w.REMOVE


def _time_and_rest(spot: Spot, charts: Charts) -> tuple[Spot | None, str]:
    words = fold(unmarked(spot.value))
    if found := _TURN.search(words):
        return Spot(int(found[1] or found[2]), spot.where), _TURN.sub(" ", words, 1)
    if isinstance(spot.value, date) and _is_in_the_game(spot, charts):
        return spot, ""
    found = _DATE.search(spot.words)
    if found and not has_a_size(spot.words) and _is_in_the_game(day := Spot(found[0], spot.where), charts):
        return day, _DATE.sub(" ", words, 1)
    return None, words


def _is_in_the_game(spot: Spot, charts: Charts) -> bool:
    calendar = charts.calendar
    try:
        day = spot.get(calendar.read_day)
    except Refusal:
        return False
    return calendar.start - timedelta(31) <= day <= (calendar.end or calendar.start + timedelta(366))


def names_a_time(spot: Spot, charts: Charts) -> bool:
    """Tell whether a cell has a turn's number or one of the game's dates, whatever else it has."""
    return _time_and_rest(spot, charts)[0] is not None


def says_leave(spot: Spot) -> bool:
    return bool(re.search(rf"\b(?:{LEAVES})\b", fold(spot.value)))


def is_like_a_caption(spot: Spot, charts: Charts) -> bool:
    """Tell whether a cell has a caption's words among others, as Green Set Up has."""
    is_a_unit = has_a_size(spot.words) and is_a_name(spot.words) and not _TURN.search(fold(spot.value))
    names_a_side = bool(players_in(spot.value, charts)) and not is_a_name(spot.words)
    return not is_a_unit and (
        names_a_side or names_a_time(spot, charts) or bool(_LIKE_A_CAPTION.search(fold(spot.value)))
    )


def is_a_note(spot: Spot) -> bool:
    """Tell whether a cell is plainly a footnote or a sentence."""
    words = spot.words.split()
    is_a_sentence = len(words) > 3 and spot.words.endswith(".") and not is_a_name(spot.words)
    is_marked = spot.words.startswith(tuple("*†‡#"))
    if has_a_size(spot.words) and is_a_name(spot.words.lstrip("*†‡#")):
        return False
    return is_a_sentence or is_marked or len(words) > _LONGEST_NAME or bool(_NOTE.match(fold(spot.value)))
