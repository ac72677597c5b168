"""Rules that several systems or tools share."""
