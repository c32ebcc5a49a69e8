"""The game in words, for a language model: positions, orders with odds, replies and rules."""
