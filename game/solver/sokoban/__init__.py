"""The fast path: plain Sokoban on bitboards. It has its own copy of the rules of pushing."""
