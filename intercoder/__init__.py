"""Wiring: settings, addresses, Celery, the command line and its processes."""

__version__ = "0.1.0"
