programs = ['actors', 'beams', 'bits', 'bodies', 'description', 'snapshot']
helpers = files('scenes.c')
