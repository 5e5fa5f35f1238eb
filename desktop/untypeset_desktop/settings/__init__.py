"""What the user has chosen, and the model on the disk."""
