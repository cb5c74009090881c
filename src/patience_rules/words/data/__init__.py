"""The bundled word list. Written by scripts/make_word_list.py; do not edit."""

# The SHA-256 of the words, which lets lists be compared without loading this one.
DIGEST = "f80aa900159433eb943d07faa22adb863d030999c705b1a45335567d289202a7"
