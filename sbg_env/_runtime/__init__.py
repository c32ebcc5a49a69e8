"""Runs games: batches in the one loop, the agents that sit at them, and evaluation."""
