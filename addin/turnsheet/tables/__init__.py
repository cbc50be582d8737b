"""What a table is: its columns, how its cells are read, and what differs between two of them."""
