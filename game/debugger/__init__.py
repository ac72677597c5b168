"""What the debugger knows. Nothing here needs a window."""
