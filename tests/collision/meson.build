programs = ['crashes', 'crumple', 'debris', 'skin', 'ground', 'colliders', 'rays', 'standing', 'triangles', 'caches', 'vehicles']
helpers = files('props.c', 'scenes.c')
