"""Games on the wooden board."""
