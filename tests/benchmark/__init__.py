"""Speed and memory: `python -m tests.benchmark`. docs/speed.md has the method."""
