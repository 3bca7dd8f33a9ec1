"""Practice: drills and their editions, the review, progress, worksheets and links."""
