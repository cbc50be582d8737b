"""What every game shares. Nothing here knows a game or a spreadsheet program."""
