programs = ['additions', 'corpus', 'driving', 'input', 'parts', 'sections', 'stand_ins', 'syntax', 'typing', 'wheels']
helpers = files('shelf.c')
