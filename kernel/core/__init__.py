"""The numba core: searches and sums over plain arrays. It knows no game.

Hexes are numbers, and `links[hex, direction]` is the neighbour, or -1 off the map.
"""
