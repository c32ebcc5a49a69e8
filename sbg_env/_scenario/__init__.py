"""From a scenario file to the arrays that the engine plays on."""
