sources += files('hover.c')
