pytest_plugins = ["support.documents", "support.model", "support.pages", "support.tex"]
