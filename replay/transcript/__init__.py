"""Games as text: orders and dice as a person would type them. docs/transcripts.md has the form."""
