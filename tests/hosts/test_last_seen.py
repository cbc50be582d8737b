"""The cells that a window keeps between clicks must be those that it would read."""

import pytest

from tests.support.players import Player, in_memory
from turnsheet.hosts.last_seen import LastSeen


class Keeping:
    """A host that checks, at each read, what it would have kept from its last read and write."""

    def __init__(self, host):
        self.host, self.seen, self.compared = host, None, 0

    def __getattr__(self, name):
        return getattr(self.host, name)

    def read(self, tables):
        snapshot = self.host.read(tables)
        if self.seen and self.seen.is_of("now", tables):
            assert self.seen.snapshot.areas == snapshot.areas
            assert set(self.seen.snapshot.every_table) == set(snapshot.every_table)
            assert filled(self.seen.snapshot) == filled(snapshot)
            self.compared += 1
        self.seen = LastSeen("now", frozenset(tables), snapshot)
        return snapshot

    def write(self, changes, save, logged=None):
        self.seen = self.seen.after(changes)
        return self.host.write(changes, save, logged)


def filled(snapshot):
    return {
        (name, row, column): cell
        for name, rows in snapshot.cells.items()
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        if cell is not None
    }


@pytest.mark.smoke
def test_the_kept_cells_follow_turns_new_rows_a_rename_in_the_charts_and_an_undo():
    host = Keeping(in_memory().host)
    player = Player(host)
    player.next(3)
    player.play("add", name="Example Inf Bn", formation="Example Div", steps=4)
    player.play("lose", unit="Example Inf Bn")
    player.play("rename", what="formation", old="96 Inf Div", new="97 Inf Div")
    player.undo()
    player.status()
    assert host.compared >= 7
