programs = ['airfoil_file', 'engines', 'flight', 'wind', 'wings']
helpers = files('tunnel.c')
