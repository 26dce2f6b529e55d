programs = ['actors', 'beams', 'bits', 'bodies', 'description', 'edges', 'fleet', 'snapshot']
helpers = files('scenes.c')
