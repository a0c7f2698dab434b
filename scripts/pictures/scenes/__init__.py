"""One module for each picture, with its TITLE, its DESCRIPTION and `draw`.

Large areas keep near the levels 00, 5f, 87, af, d7 and ff, which 256-colour terminals have.
"""
