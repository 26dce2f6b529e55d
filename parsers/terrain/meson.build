sources += files('geometry.c', 'ground_models.c', 'settings.c', 'terrain.c')
