"""A part to play on top of any policy: taking orders, keeping somebody company, narrating, guiding."""
