"""Everything that yahtz keeps on disk."""
