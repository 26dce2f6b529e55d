programs = ['actors', 'beams', 'bits', 'bodies', 'description', 'edges', 'fleet', 'records', 'snapshot']
programs += ['frame', 'scales', 'sleep']
helpers = files('scenes.c')
