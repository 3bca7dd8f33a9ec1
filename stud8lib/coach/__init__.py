"""What we say about a hand: explanations, commentary, hindsight, wrong rules and rulings."""
