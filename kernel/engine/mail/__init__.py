"""Play between two machines that trust neither each other nor the post."""
