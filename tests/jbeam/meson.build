programs = ['additions', 'corpus', 'driving', 'faults', 'grip', 'input', 'parts', 'sections', 'stand_ins', 'syntax', 'typing', 'wheels']
helpers = files('shelf.c')
