"""The views and forms that a release had, and today's sheets have not. An upgrade drops them with their cells."""

RETIRED = ("ByTurn", "ByTurn2", "ByFormation", "ByFormation2", "CounterNames", "ByCounter")
