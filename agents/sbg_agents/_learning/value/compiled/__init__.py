"""The games that the value learner learns from."""
