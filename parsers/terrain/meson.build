sources += files(
  'definitions.c', 'geometry.c', 'ground_models.c', 'land_use.c', 'lists.c', 'meshes.c', 'numbers.c',
  'objects.c', 'old_format.c', 'placements.c', 'pose.c', 'reader.c', 'roads.c', 'settings.c', 'stand_ins.c',
  'start.c', 'terrain.c', 'trees.c',
)
