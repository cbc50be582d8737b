"""The charts: their columns, how they are read, and how an edit is checked."""
