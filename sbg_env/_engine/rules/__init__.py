"""The rules, a file to a topic, each with its exact chances."""
