sources += files('craft.c', 'expressions.c', 'hull.c', 'script.c', 'tokens.c', 'torque.c')
