"""Level files: one reader for each format."""
