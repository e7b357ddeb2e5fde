"""One living resident: its loop, its supervisor, its stored memory and its process."""
