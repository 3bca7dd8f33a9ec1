from stud8lib.cli import main

main(prog_name="stud8")
