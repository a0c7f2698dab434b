"""The picture game's levels and pictures."""
