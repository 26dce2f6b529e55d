sources += files('kinematic.c', 'yaw.c')
sources += files('coupling.c', 'driving.c')
sources += files(
  'actors.c', 'controls.c', 'crew.c', 'events.c', 'fleet.c', 'handling.c', 'hash.c', 'islands.c', 'placement.c',
  'reading.c', 'restore.c', 'rigs.c', 'save.c', 'sleep.c', 'stages.c', 'standing.c', 'stopwatch.c', 'time.c', 'world.c',
)
sources += files('site.c', 'site_poses.c', 'site_shapes.c')
sources += files('terrain.c', 'terrain_rigs.c', 'terrain_surfaces.c')
sources += files(
  'format2.c', 'restoration.c', 'format1/body.c', 'format1/parts.c', 'format1/read.c', 'format1/rows.c',
)
subdir('net')
