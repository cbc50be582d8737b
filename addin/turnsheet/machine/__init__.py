"""Sets up and checks the player's machine."""
