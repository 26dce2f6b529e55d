sources += files('inflate.c', 'png.c')
