"""The `-v0` environments' observations, actions and reward. Frozen: nothing here may change."""
