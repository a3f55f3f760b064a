"""What a turn mail costs."""
