"""Drawing in the window: the board, its effects, and batched text and shapes."""
