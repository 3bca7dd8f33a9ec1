"""What we say about a hand: explanations, commentary, prices, wrong rules and rulings."""
