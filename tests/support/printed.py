"""A player who brings printed files to an empty game in memory."""

from tests.support.players import Player, on_the_rules
from turnsheet.engine.commands import Command
from turnsheet.exchange.incoming import with_files_read
from turnsheet.games.bcs.roll_tables.rolling import odds


class Importer(Player):
    """Its game runs from 1 Oct to 30 Nov 1943. A file is given as its path, or as its lines with | between cells."""

    def __init__(self, folder, players="Red,Blue"):
        empty = on_the_rules("campaign", players=players, start="1 Oct 1943", end="30 Nov 1943")
        super().__init__(empty.host, "campaign")
        self.folder = folder

    def file(self, lines):
        if not isinstance(lines, list):
            return lines
        path = self.folder / "f.txt"
        path.write_text("\n".join(lines).replace("|", "\t"), "utf-8")
        return path

    def bring(self, command, lines, /, **args):
        """Gives all that the game says."""
        args["roster" if command == "import" else "file"] = self.file(lines)
        outcome = self.session().play([with_files_read(Command(command, args))])
        return "\n".join([*outcome.sentences, *outcome.notes])

    def chart(self, lines, dice="1d6", name="T", **args):
        return self.bring("chart", lines, name=name, dice=dice, **args)

    def results(self, turn=1):
        """What each throw gives on the last table, by column."""
        rows = self.session().scene.charts.game_tables[-1].rows_on(turn)
        totals = sorted(map(rows.total, rows.dice.ways()))
        return {column: [rows.find(total, column) for total in totals] for column in rows.columns}

    def odds(self, modifier=0, column=None):
        return odds(self.session().scene, "T", modifier, column)[0]["odds"]

    def units(self, *keys):
        return {unit["unit"]: tuple(unit[key] for key in keys) for unit in self.status()["units"]}

    def orders(self, chart="OrderOfArrival"):
        """The filled cells of each row."""
        return [tuple(cell for cell in row.values() if cell is not None) for row in self.rows(chart)]
