programs = ['drag', 'hull', 'sea', 'vehicles']
helpers = files('tank.c')
