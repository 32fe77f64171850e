"""Sheets of codings made elsewhere: their layouts and their labels."""
