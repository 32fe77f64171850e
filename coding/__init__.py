"""Collects judgements: tweets, schemes, samples, rounds and codings."""
