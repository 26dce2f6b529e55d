programs = ['crashes', 'crumple', 'debris', 'skin', 'ground', 'colliders', 'rays', 'queries', 'bodies', 'standing', 'triangles', 'caches', 'vehicles']
programs += ['handling']
helpers = files('props.c', 'scenes.c')
