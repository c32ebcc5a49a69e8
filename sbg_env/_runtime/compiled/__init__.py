"""The one loop, and its entry points. Compiled."""
