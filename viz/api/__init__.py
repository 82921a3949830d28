"""The public functions and classes: thin wrappers that leave the rest free to change."""
