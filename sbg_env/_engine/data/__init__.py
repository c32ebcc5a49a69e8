"""The records that the rules read and write."""
