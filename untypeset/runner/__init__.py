"""The runner that the command and the window share: page workers, and one model process."""
