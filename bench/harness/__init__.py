"""Measures reducers on the corpus, trusting nothing that they say about themselves."""
