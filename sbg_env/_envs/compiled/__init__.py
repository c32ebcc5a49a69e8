"""Observations, rewards and the one loop. Compiled."""
