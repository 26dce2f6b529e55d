programs = ['crashes', 'crumple', 'debris', 'skin', 'ground', 'colliders', 'rays', 'standing', 'triangles', 'caches', 'vehicles']
programs += ['handling']
helpers = files('props.c', 'scenes.c')
