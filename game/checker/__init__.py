"""`chompoban check`: the mistakes in a pack and its mods that load without a word."""
