"""Turnsheet does a board wargamer's bookkeeping. The names in __all__ are its whole Python API."""

from turnsheet.api import Game, new, restore
from turnsheet.engine.session import Outcome
from turnsheet.errors import Refusal
from turnsheet.version import __version__

__all__ = ["Game", "Outcome", "Refusal", "__version__", "new", "restore"]
