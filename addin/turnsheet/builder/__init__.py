"""Builds workbooks and the add-in from text."""
