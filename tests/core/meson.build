programs = ['actors', 'beams', 'bits', 'bodies', 'description', 'edges', 'fleet', 'records', 'snapshot']
helpers = files('scenes.c')
