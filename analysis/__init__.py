"""Turns codings and tweets into numbers."""
