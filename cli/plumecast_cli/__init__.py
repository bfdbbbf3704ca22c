"""The `plumecast` command."""
