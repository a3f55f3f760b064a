"""Games, seats, moves and clocks, with their API and tasks."""
