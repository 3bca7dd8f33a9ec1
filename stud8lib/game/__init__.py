"""The rules of Stud/8: cards, hands, houses, betting and pots. Standard library only."""
