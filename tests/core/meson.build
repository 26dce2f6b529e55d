programs = ['actors', 'beams', 'bits', 'bodies', 'description']
helpers = files('scenes.c')
