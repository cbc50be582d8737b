"""Reads the values of a workbook's cells."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import openpyxl


@contextmanager
def cell_values(data: bytes) -> Iterator["openpyxl.Workbook"]:
    import openpyxl  # slow to import, and a button never needs it

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they are about what saving would lose, and this never saves
        with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
            yield book
