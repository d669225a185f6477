"""Tree to action: every rule that needs no dice."""
