"""Scripted players. Compiled."""
