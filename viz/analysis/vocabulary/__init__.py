"""A tokenizer's vocabulary: what each entry means, how to find one, and how it is built."""
