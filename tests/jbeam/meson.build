programs = ['additions', 'corpus', 'driving', 'grip', 'input', 'parts', 'sections', 'stand_ins', 'syntax', 'typing', 'wheels']
helpers = files('shelf.c')
