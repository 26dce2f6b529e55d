programs = ['engine', 'turbo', 'gearbox', 'driveline', 'brakes', 'assists', 'state', 'clutch', 'shafts', 'jbeam']
helpers = files('garage.c')
