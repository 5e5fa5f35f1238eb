"""The pages of the PDF, and the process that draws them."""
