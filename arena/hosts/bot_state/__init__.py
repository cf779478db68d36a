"""What a bot keeps from one call to the next: in itself, or in its modules and classes."""
