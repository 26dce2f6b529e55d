programs = ['ground', 'colliders', 'rays', 'triangles', 'caches', 'vehicles']
helpers = files('props.c')
