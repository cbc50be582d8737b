"""Excel, on Windows and macOS."""
