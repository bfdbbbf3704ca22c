"""One module for each group of routes; each gives a `router(service)`."""
