sources += files('collision.c')
