sources += files(
  'collider_index.c', 'collider_motion.c', 'colliders.c', 'collision.c', 'convex.c', 'geometry.c', 'model.c',
  'surfaces.c', 'tallies.c', 'tree.c',
)
kernel_sources += files('contacts_kernel.c', 'tree_kernel.c')
