"""Takes in what the player brings as it is printed: charts, Orders of Arrival and lists of turns."""
