"""Alerts as the workers, the API and the command line all know them."""
