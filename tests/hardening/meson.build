programs = ['memory', 'calls', 'fingerprints', 'readers', 'scene', 'stored']
helpers = files('ledger.c', 'readings.c', '../ports/scene.c')
