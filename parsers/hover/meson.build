sources += files('craft.c', 'expressions.c', 'hull.c', 'script.c', 'statements.c', 'tokens.c', 'torque.c')
