"""An event-sourced referee for hex-and-counter wargames."""
