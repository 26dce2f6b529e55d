programs = ['placements', 'lamps', 'skin', 'state']
helpers = files('studio.c')
