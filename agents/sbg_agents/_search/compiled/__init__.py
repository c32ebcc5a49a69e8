"""The search's inner loops, which share the engine's kernels."""
