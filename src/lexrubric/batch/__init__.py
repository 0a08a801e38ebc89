"""Many documents through one task."""
