"""Extras, folders, chances in words, and statistics."""
