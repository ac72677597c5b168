"""What is kept between games: progress in SQLite and settings in TOML."""
