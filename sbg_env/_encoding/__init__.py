"""How a game is shown to a learner, and how its actions are read: a package to a version."""
