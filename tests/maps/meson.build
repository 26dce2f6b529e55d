programs = ['mesh']
helpers = files('expected.c')
