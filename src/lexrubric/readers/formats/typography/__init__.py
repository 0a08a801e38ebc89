"""What the look of text means, whatever its format."""
