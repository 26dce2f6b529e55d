programs = ['memory', 'calls', 'scene', 'stored']
helpers = files('ledger.c', 'readings.c', '../ports/scene.c')
