"""What is learnt by dealing a run again: its leaks, any of its hands, and tables of them."""
