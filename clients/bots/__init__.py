"""Bots, which play any game from its offers alone, and whole campaigns simulated with them."""
