"""What a roll gives, and its chat text."""
