"""Typeset LaTeX with MathJax 3.2.2 (`mathjax/` is from its npm package, unmodified), without a browser."""
