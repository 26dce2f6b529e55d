programs = ['ground', 'colliders', 'rays', 'standing', 'triangles', 'caches', 'vehicles']
helpers = files('props.c')
