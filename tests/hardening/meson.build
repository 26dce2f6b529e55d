programs = ['memory', 'calls', 'readers', 'refit', 'scene', 'stored']
helpers = files('fixtures.c', 'ledger.c', 'readings.c', '../ports/scene.c')
