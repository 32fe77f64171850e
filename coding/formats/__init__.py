"""Readers and writers of files. Nothing here imports Django."""
