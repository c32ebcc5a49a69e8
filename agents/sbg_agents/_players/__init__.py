"""Agents by name, and copies of them that can be sent elsewhere."""
