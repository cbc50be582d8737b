"""Swaps a workbook's sheets for fresh ones, and carries over what the player has put on them."""
