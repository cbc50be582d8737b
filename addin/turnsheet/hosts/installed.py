"""Tells a Python that stays running when Turnsheet has been updated under it."""

from pathlib import Path


def _stamps() -> dict[Path, tuple[int, int]]:
    found = ((path, path.stat()) for path in Path(__file__).parents[1].rglob("*.py"))
    return {path: (stat.st_mtime_ns, stat.st_size) for path, stat in found}


_AT_START = _stamps()


def has_changed() -> bool:
    try:
        return _stamps() != _AT_START
    except OSError:  # it is being replaced just now
        return True


def refuse_if_changed() -> None:
    """Raise if Turnsheet has been updated. The add-in can only tell whether a line of Python has run."""
    if has_changed():
        raise RuntimeError("Turnsheet has been updated.")
