"""What belongs to no entity: the world, the registry, the clock and the shipped data."""
