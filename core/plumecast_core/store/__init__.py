"""The database, which is the truth. Each module reads and writes one kind of thing, on a connection."""
