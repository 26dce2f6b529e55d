programs = ['actors', 'beams', 'bits', 'bodies', 'description', 'fleet', 'snapshot']
helpers = files('scenes.c')
