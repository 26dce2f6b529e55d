programs = ['memory', 'calls', 'readers', 'scene', 'stored']
helpers = files('ledger.c', 'readings.c', '../ports/scene.c')
