"""Programs that build and measure yahtz. None is needed to play."""
