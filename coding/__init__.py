"""Collects judgements: tweets, schemes, samples, rounds and codings."""

# Of all Intercoder. It is kept in the lowest layer because every job records it.
__version__ = "0.1.0"
