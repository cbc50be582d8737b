"""The rules, which log events and show nothing."""
