"""Jobs and training runs on a Ray cluster."""
