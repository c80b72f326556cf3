"""The merchants' portal: its links, and its brand."""
