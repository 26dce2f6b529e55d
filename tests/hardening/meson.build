programs = ['memory', 'calls', 'scene']
helpers = files('ledger.c', 'readings.c', '../ports/scene.c')
