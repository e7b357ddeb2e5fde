"""How frames arrive and actions leave."""
