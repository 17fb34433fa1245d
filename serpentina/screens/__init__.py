"""What a player sees and does."""
