from app.cli.main import sortie

sortie(prog_name="sortie")
