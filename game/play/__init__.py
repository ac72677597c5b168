"""A game in progress: its session, history and recordings. Nothing here needs a window."""
