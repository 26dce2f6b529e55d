sources += files('structure.c')
