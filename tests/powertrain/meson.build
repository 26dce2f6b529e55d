programs = ['engine', 'turbo', 'gearbox', 'driveline', 'brakes', 'assists', 'state', 'clutch', 'shafts', 'jbeam',
  'boost', 'aids']
helpers = files('garage.c')
