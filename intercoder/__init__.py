"""Wiring: settings, addresses, Celery, the command line and its processes."""
