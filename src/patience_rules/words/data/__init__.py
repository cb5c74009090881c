"""The bundled word list. Written by scripts/make_word_list.py; do not edit."""

# The SHA-256 of the words, which lets lists be compared without loading this one.
DIGEST = "dfef45e638c226692f217f62c9616918a1258585a0dae154aab48e832ffc5e3b"
