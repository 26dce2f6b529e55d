sources += files('body.c', 'forces.c', 'hover.c', 'sensing.c')
