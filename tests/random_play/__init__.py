"""The parts of the random-play harness; `tests/harness.py` runs them."""
