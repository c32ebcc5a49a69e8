"""Everyone against everyone. Scripted agents need no extra here, not even for the picture."""
