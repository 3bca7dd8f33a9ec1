# The course is named after its folder. To choose a name, remove the # from the next line.
# title: Dealing at the Oak Room

stud8:
  chip: 1 # the smallest chip in your game
  house: lesson # or wsop, tda, roberts or pokerstars. For rules of your own, use this instead:
  # house:
  #   title: Oak Room
  #   cap: 5
  #   odd_chip_high: seat

sphinx:
  # This makes the widgets live on the web, and keeps removed cells and unlisted pages private.
  extra_extensions: [stud8lib.publish.sphinx_extension]
  # If no page reads a file that another writes, these two lines make a build faster.
  # config:
  #   stud8_parallel: true
