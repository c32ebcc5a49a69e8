"""What `Game` is made with: events, odds, positions, records and refusals."""
