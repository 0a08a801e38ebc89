"""What a text says about itself: its title, date and identifier."""
