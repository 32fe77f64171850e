"""Charts: built with Altair and drawn by a worker, so that a page needs no script to show them."""
