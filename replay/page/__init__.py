"""A game drawn on its map: one position as an image, or the whole game as a page.

Everything on the map is drawn here, as SVG. The page's scripts only choose which drawings to show.
"""
