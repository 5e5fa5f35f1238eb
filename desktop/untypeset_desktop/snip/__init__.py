"""Read a box on the screen."""
