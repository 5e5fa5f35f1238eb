"""How quickly the window answers, and how much memory it takes."""
