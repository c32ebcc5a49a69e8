"""Files, checks on arguments, and wording: nothing here knows the game."""
