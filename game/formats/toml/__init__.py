"""Our own format: reading, writing and patching TOML."""
