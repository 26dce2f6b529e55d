sources += files('machinery.c')
