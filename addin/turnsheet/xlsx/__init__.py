"""The workbook as a file: building it, patching it and upgrading it."""
