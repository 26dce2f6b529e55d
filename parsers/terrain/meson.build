sources += files('colliders.c', 'geometry.c', 'ground_models.c', 'settings.c', 'terrain.c')
