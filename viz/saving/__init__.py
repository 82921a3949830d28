"""From a tokenizer back to files: a tokenizer.json, or the folder that AutoTokenizer loads."""
