"""What every game keeps on disk: records, the history, the top ten and settings."""
