"""A second, slow reading of docs/rules.md in plain Shapely. It shares no code with the engine.

The engine sweeps discs in closed form; the oracle only measures distances, and bisects.
"""
