"""What only mail needs: addresses, the MIME message, refusals, unsubscribing."""
