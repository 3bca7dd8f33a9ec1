format: jb-book
root: book/start-here
parts:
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
  - caption: For the dealer
    chapters:
      - file: book/12-running-a-hand
      - file: book/13-when-something-goes-wrong
  - caption: At the table
    chapters:
      - file: book/play-a-hand
      - file: book/deal-a-hand
      - file: book/practice
      - file: book/exam
      - file: book/settle-a-pot
      - file: book/replay-a-hand
  - caption: Reference
    chapters:
      - file: book/checklist
      - file: book/every-rule
      - file: book/house-rules
      - file: book/glossary
      - file: book/for-teachers
      - file: book/gallery
      - file: book/the-library
      - file: book/how-it-is-computed
