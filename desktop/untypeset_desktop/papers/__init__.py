"""The open files: their queue, their conversion, and keeping their edits."""
