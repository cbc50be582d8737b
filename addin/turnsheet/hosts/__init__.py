"""The programs and files that can hold a game: each reads tables and writes blocks."""
