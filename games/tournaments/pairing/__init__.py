"""Who sits with whom. Players are numbers here, and nothing needs Django."""
