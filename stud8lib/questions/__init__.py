"""One home for each kind of question: its answer, story, picture and `ask_*` function."""
