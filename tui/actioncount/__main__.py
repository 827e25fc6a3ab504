from actioncount.cli.main import main

main(prog_name="actioncount")
