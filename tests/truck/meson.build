programs = ['text', 'syntax', 'structure', 'powertrain', 'machinery', 'visuals', 'input', 'pitfalls', 'manual', 'reference']
helpers = files('parsed.c')
