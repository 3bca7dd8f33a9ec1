"""What's here only so that an earlier release's seeds, links and stored work still open.

It's all frozen, since readers have these written down or saved. Today's code calls in here at the
point where it meets an old edition, and you can read it without following those calls.
"""
