"""The environments: thin drivers of one compiled loop."""
