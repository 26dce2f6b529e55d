sources += files('airfoil.c')
