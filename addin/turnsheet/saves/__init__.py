"""The saved log: its rows, their checks, and the steps that bring an older format up to date."""
