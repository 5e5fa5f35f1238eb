pytest_plugins = ["support.documents", "support.model", "support.tex"]
