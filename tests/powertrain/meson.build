programs = ['engine', 'turbo', 'gearbox', 'driveline', 'brakes', 'assists', 'state', 'clutch', 'shafts', 'jbeam',
  'boost', 'aids', 'moving']
helpers = files('garage.c')
