"""A turn: its date, weather, pools and surges, and the turns ahead."""
