programs = ['engine', 'turbo', 'gearbox', 'driveline', 'brakes', 'assists', 'state']
helpers = files('garage.c')
