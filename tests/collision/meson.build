programs = ['crashes', 'crumple', 'debris', 'skin', 'ground', 'colliders', 'rays', 'queries', 'bodies', 'standing', 'triangles', 'caches', 'vehicles']
programs += ['weighing', 'handling']
helpers = files('props.c', 'scenes.c')
