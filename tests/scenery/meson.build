programs = ['files', 'site']
helpers = files('shelf.c')
