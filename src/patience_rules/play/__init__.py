"""What a host game needs beyond the rules: history, saves, input and the player's view."""
