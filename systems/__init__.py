"""The rules: one esper processor to a file. `schedule` shows a whole tick."""
