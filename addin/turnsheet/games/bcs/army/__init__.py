"""Units and formations: arrivals, losses, replacements, rosters and corrections."""
