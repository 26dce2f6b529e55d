sources += files('airfoil.c', 'polar.c')
