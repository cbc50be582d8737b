"""The worksheet formulas. Each has a twin in the VBA beside it."""
