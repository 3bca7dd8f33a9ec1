format: jb-book
root: book/start-here
parts:
  - caption: At the table
    chapters:
      - file: book/settle-a-pot
      - file: book/play-a-hand
      - file: book/practice
  - caption: The lesson
    chapters:
      - file: book/01-the-game
      - file: book/02-seven-cards-two-hands
      - file: book/03-reading-a-low
      - file: book/04-who-acts-first
      - file: book/05-betting
      - file: book/06-dividing-the-pot
      - file: book/07-side-pots
      - file: book/08-odd-chips
      - file: book/09-six-exercises
      - file: book/10-exposed-cards
      - file: book/11-the-odds
  - caption: After the lesson
    chapters:
      - file: book/exam
      - file: book/checklist
      - file: book/more-questions
      - file: book/odds-calculator
      - file: book/replay-a-hand
  - caption: For the dealer
    chapters:
      - file: book/12-running-a-hand
      - file: book/fine-points
      - file: book/13-when-something-goes-wrong
      - file: book/deal-a-hand
  - caption: Reference
    chapters:
      - file: book/games-next-door
      - file: book/house-rules
      - file: book/glossary
      - file: book/every-rule
      - file: book/for-teachers
      - file: book/gallery
      - file: book/the-library
      - file: book/how-it-is-computed
