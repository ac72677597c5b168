"""The editor without its window: the document, its checks, and saving."""
