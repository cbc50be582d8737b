"""The only code that knows the past: format 1, older workbooks, upgrade and rescue."""
