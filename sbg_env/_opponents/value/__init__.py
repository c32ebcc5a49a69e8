"""The learned player: a network values positions, and it takes the order that leads to the best."""
