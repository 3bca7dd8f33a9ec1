title: "Stud/8: Reading a Split Pot"

sphinx:
  extra_extensions: [stud8lib.publish.sphinx_extension] # its defaults are in defaults.yml beside it
  config:
    stud8_parallel: true # no chapter reads a file that another writes
    html_use_index: false
