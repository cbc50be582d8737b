"""What every import shares: a player's file as cells, the account of each cell, and the draft that the player sees."""
