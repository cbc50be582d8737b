"""Sizes far above a real campaign. Nothing past them is parsed, and nothing past them is written."""

FILE_BYTES = 25_000_000  # of a file that is parsed whole. A workbook's pictures do not count.
UNPACKED_BYTES = 100_000_000  # of those parts of a workbook that are parsed
TURNS = 2_000
LOG_ROWS = 50_000
UNITS = 5_000
# Every table but the log and its events. A host also reads this far under a table, to see what it would grow into.
TABLE_ROWS = 6_000
TABLE_COLUMNS = 200
TEXT_LENGTH = 500
NAME_LENGTH = 80
BACKUP_BYTES = 100_000_000  # of one game's folder of backups, which is thinned out past this
