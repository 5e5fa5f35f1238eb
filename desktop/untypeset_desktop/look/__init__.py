"""Colours, icons and the small widgets that the features share."""
