"""What runs systems. It holds no rule of the game."""
