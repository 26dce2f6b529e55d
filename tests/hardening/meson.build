programs = ['memory', 'calls', 'readers', 'refit', 'scene', 'stored']
helpers = files('edits.c', 'fixtures.c', 'ledger.c', 'readings.c', '../ports/scene.c')
