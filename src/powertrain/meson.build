sources += files('powertrain.c')
