"""Level files as plain data, with one reader for each format."""
