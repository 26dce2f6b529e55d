sources += files('aero.c')
