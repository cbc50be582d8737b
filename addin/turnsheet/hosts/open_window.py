"""What writing to an open workbook takes, in any spreadsheet program."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from pathlib import Path

from turnsheet import files
from turnsheet.core.errors import Refusal
from turnsheet.core.host import Change


class OpenWindow(ABC):
    name: str
    path: Path | None = None
    _read_only = False
    _protected: Collection[str] = ()
    _how_to_unprotect: str

    def write(self, changes: Sequence[Change], save: bool) -> None:
        if self._read_only:
            raise Refusal(
                f"{self.name} is open read-only, so the click could not be kept. Save a copy, and play on that."
            )
        for change in changes:
            if change.area.sheet in self._protected:
                raise Refusal(f"The sheet '{change.area.sheet}' is protected. {self._how_to_unprotect}")
        if save and changes:
            files.back_up(self.path)
        try:
            self._put(changes)
        except Refusal as refusal:
            raise Refusal(f"{refusal} Click Update, and see under Last click whether this one counted.") from refusal
        try:
            self._finish(save)
        except Refusal as refusal:
            raise Refusal(f"The click counted, but is not saved: save the workbook yourself. {refusal}") from refusal

    @abstractmethod
    def _put(self, changes: Sequence[Change]) -> None: ...

    @abstractmethod
    def _finish(self, save: bool) -> None:
        """Bring the formulas up to date, and save if asked to."""
