"""The `-v1` environments' actions, observations and reward. None but the reward knows a route."""
