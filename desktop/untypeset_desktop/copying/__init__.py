"""From a formula, a table or a box to the clipboard."""
