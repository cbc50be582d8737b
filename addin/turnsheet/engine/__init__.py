"""One click, for any game: commands, effects, dice and undo."""
