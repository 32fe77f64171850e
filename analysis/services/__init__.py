"""Everything that writes. Pages, the API and commands are thin shells over these."""
