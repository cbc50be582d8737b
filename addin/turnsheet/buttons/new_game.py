"""Makes games in the player's Documents, for the New Game button and for `turnsheet start`."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from turnsheet import api
from turnsheet.engine.rules import AnyRules
from turnsheet.saves import backups, files


def make(rules: AnyRules, answers: Mapping[str, str] | None = None) -> Path:
    """A new game, under the first name that is free."""
    args: dict[str, Any] = dict(answers or {})
    title = re.sub(r"[^\w ()-]", "", args.get("title", rules.title))[:60].strip()
    # `last_played` knows a game by the start of its name.
    name = rules.title if title in ("", rules.title) else f"{rules.title} - {title}"
    return api.new(rules.name, backups.free_name(files.games_folder() / f"{name}.xlsm"), **args).path


def games_in_the_folder() -> list[Path]:
    paths = (path for path in files.games_folder().rglob("*.xlsm") if not path.name.startswith(("~$", ".")))
    return sorted(path for path in paths if not backups.is_backup(path.name))


def last_played(games: Iterable[AnyRules]) -> Path | None:
    titles = tuple(rules.title for rules in games)
    played = [path for path in games_in_the_folder() if path.name.startswith(titles)]
    return max(played, key=lambda path: path.stat().st_mtime, default=None)
