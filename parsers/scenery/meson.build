sources += files('objects.c', 'reader.c', 'scenery.c')
