programs = ['corpus', 'driving', 'input', 'parts', 'sections', 'syntax']
helpers = files('shelf.c')
