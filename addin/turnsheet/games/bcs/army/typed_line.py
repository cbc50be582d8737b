"""Reads a formation as a player types it: in the book's notation, give or take its punctuation and capitals."""

import re

from turnsheet.errors import Malformed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.unit_lists import SIZES, Item, Reader
from turnsheet.games.bcs.army.unit_names import is_a_branch
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.tables.values import DASHES, quoted, tidy

_EXAMPLE = "96 Inf Div (HQ, II/283, I/287 Inf Bn)"


def read_line(line: str, charts: Charts) -> list[Item]:
    """Return the line's units, or refuse it. Nothing in it is passed over."""
    words = _as_printed(line)
    types = [kind.name for kind in charts.unit_types.values()]
    # These tell the reader that Recon is a branch, in a line that never has Recon Bn.
    branches = [f"{word} Bn" for word in re.findall(r"[^\W\d_]+", words) if is_a_branch(word)]
    found = Reader([words, *branches, *types], types, has_prose=False).read(words)
    # A name alone could be a formation's or a unit's.
    is_a_list = any(item.formation for item in found.items) or w.means_no_formation(words.partition("(")[0])
    are_units = found.items and all(item.name and not w.means_no_formation(item.name) for item in found.items)
    if found.rest or not is_a_list or not are_units:
        raise Malformed(
            f"{quoted(found.rest or line)} cannot be read as a formation with its units. Write it as the book does: "
            f"{_EXAMPLE}. Units without a formation are written {w.INDEPENDENT} (219 Brm Bn)."
        )
    return found.items


def _as_printed(line: str) -> str:
    words = tidy(re.sub(rf"\(\s*[{DASHES}+]\s*\)", " ", line))
    words = re.sub(r"^([^():]+): ?\(?", r"\1 (", words)  # 96 Inf Div: II/283, I/287 Inf Bn
    if words.count("(") == words.count(")") + 1:
        words = words.rstrip(" .") + ")"
    words = re.sub(r"\( ", "(", re.sub(r" \)", ")", words))
    words = re.sub(r" ?/ ?", "/", words)
    words = re.sub(rf"(?i)\b({'|'.join(sorted(SIZES))})s\b", r"\1", words)  # 217, 230 Rifle Rgts
    words = re.sub(r"(?i),? (?:and|&) (?=[^()]*(?:\)|\([^()]*\)[^(]*\)))", ", ", words)
    words = re.sub(r"(?i)(?<=[(,;]) ?(?:(?:cbt\.? |combat )?trains?|ct)(?= ?[,;)])", " Combat Trains", words)
    words = re.sub(r"(?i)\((?:fat|f) ?-? ?([0-4])\)", r"(Fat-\1)", words)
    # II/11 Arm Bn (1), inside the list
    return re.sub(r"\(([1-9])\)(?=[^()]*(?:\([^()]*\)[^()]*)*\))", r"[\1]", words)
