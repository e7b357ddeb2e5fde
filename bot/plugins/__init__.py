"""Policy plugins: finding, loading, guarding and reloading them."""
