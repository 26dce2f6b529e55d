sources += files(
  'anchors.c', 'collider_index.c', 'collider_motion.c', 'collider_transfer.c', 'colliders.c', 'collision.c',
  'contact_points.c', 'convex.c', 'cover.c', 'decks.c', 'depth_maps.c', 'footholds.c', 'geometry.c', 'grip.c', 'ground.c', 'heightfield.c',
  'handling.c', 'hull.c', 'envelope.c', 'mesh.c', 'mesh_build.c', 'mesh_ridges.c', 'model.c', 'overlaps.c', 'pair_batches.c', 'pair_reports.c',
  'pairs.c', 'patches.c', 'rays.c', 'ridge_pairs.c', 'ridges.c', 'shape_watch.c', 'skin.c', 'solids.c',
  'surfaces.c', 'tallies.c', 'tearing.c', 'tree.c', 'wrecks.c',
)
sources += files(
  'actor_index.c', 'broad_phase.c', 'convex_distance.c', 'impulses.c', 'overlap_query.c', 'pieces.c', 'rigid_bodies.c',
  'rigid_contact.c', 'sphere_casts.c',
)
kernel_sources += files(
  'contacts_kernel.c', 'pair_forces_kernel.c', 'pair_geometry_kernel.c', 'pairs_kernel.c', 'shape_watch_kernel.c', 'skin_fit_kernel.c',
  'skin_rays_kernel.c', 'solids_kernel.c', 'tree_kernel.c',
)
