"""Works out the best moves, for hints, advice, computer players and reviews."""
