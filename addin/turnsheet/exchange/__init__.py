"""Files that go in and out: rosters, CSV exports and the after-action report."""
