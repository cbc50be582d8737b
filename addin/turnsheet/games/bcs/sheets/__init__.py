"""The sheets: what they show, and what is typed into them."""
