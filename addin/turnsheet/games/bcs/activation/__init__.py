"""A formation's activation, from the Orders Phase to its fatigue."""
