"""Reads what the player brings as it is printed into a plain draft, and puts a draft into the game.

No rule imports from here.
"""
