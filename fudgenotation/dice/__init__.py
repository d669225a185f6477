"""Action to result: where faces come from, what modifiers do to them, and rolls changed later."""
