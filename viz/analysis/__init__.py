"""Comparison, vocabulary, check-up and training, as plain functions."""
