"""BPE: learning merges from nothing, or after those of an existing tokenizer."""
