"""Roll tables: the series', a title's and the player's own."""
