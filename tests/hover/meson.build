programs = ['craft', 'script']
helpers = files('garage.c')
