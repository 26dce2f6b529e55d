programs = ['crashes', 'crumple', 'debris', 'skin', 'ground', 'colliders', 'rays', 'queries', 'bodies', 'standing', 'triangles', 'caches', 'vehicles']
programs += ['weighing', 'crews', 'handling', 'resting']
helpers = files('props.c', 'scenes.c')
