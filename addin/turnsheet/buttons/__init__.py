"""What happens in a window: a click, and its opening, rest and closing."""
