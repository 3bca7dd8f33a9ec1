"""The rules of Stud/8: cards, hands, betting, pots and odds. Standard library only."""
