sources += files(
  'anchors.c', 'collider_index.c', 'collider_motion.c', 'collider_transfer.c', 'colliders.c',
  'collision.c', 'convex.c', 'grip.c',
  'geometry.c', 'ground.c', 'heightfield.c', 'hull.c', 'lids.c', 'mesh.c', 'mesh_build.c', 'model.c',
  'rays.c', 'solids.c', 'surfaces.c', 'tallies.c', 'touches.c', 'tree.c', 'wrecks.c',
)
kernel_sources += files('contacts_kernel.c', 'solids_kernel.c', 'touches_kernel.c', 'tree_kernel.c')
