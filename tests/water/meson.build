programs = ['hull', 'sea', 'vehicles']
helpers = files('tank.c')
