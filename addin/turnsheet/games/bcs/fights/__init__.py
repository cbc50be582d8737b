"""Attacks, Engagements and Barrages, from the counters' values to the losses."""
