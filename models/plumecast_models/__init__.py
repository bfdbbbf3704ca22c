"""Features, networks, training and explanations, on arrays alone: no database, network or clock."""
