"""Training on Stable-Baselines3. Everything here but `settings` needs the `train` extra."""
