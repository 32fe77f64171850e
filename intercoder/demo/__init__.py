"""A worked study with invented tweets and simulated coders."""
