programs = ['placements', 'lamps', 'skin']
helpers = files('studio.c')
