programs = ['text', 'syntax', 'structure', 'powertrain', 'machinery', 'visuals', 'input', 'typing', 'pitfalls', 'manual', 'reference']
helpers = files('parsed.c')
