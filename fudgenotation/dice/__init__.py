"""Action to result: where faces come from, and what modifiers do to them."""
