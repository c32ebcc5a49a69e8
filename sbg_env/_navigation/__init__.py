"""Routes across a table: made once a level, and then followed. Compiled."""
