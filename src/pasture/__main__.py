from pasture._cli import main

main(prog_name="pasture")
