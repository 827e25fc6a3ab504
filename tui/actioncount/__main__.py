from actioncount.cli import main

main(prog_name="actioncount")
