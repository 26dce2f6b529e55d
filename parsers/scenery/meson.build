sources += files('objects.c', 'poses.c', 'reader.c', 'scenery.c', 'shapes.c', 'site.c')
