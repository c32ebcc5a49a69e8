"""Routes across a table, and the menu of orders that a model is offered. Compiled."""
