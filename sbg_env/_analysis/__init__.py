"""What-if questions about a game. The engine answers each on a copy, so none changes the game."""
