"""The window. This is the only package that knows Qt."""
