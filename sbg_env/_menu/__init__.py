"""The menu: the candidate orders that a model is offered. Compiled."""
