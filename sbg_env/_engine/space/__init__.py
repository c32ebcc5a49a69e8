"""Where things are: what a base meets, sees and has room for."""
