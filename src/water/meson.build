sources += files('water.c')
