"""What people run: the command line, audit, transcripts and export."""
