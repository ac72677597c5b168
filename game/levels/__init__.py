"""From files and mods to levels that carry their own components, kinds and systems."""
