"""Any campaign, from its charts: calendar, players, pools, roll tables, arrivals and units. It knows no series."""
