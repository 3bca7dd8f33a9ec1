"""Teaching: explanations, wrong rules and questions."""
