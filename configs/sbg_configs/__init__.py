"""Data only: profiles, tasks, scenarios and training settings."""
