"""The Standard Rules of the Central Front series, 1.0 to 12.0.

A title is a folder here with its data and an `Exclusives`. docs/fifth-corps.md maps the files.
"""
