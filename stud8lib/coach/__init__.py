"""Teaching: explanations, wrong rules, questions, drills and the review schedule."""
