"""The fast path: plain Sokoban on bitboards. It is the only other copy of any rule."""
