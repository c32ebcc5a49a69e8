"""The orders that take one model from place to place, as the engine plays them."""
