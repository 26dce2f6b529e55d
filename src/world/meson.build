sources += files(
  'actors.c', 'controls.c', 'events.c', 'handling.c', 'hash.c', 'islands.c', 'placement.c', 'reading.c',
  'restore.c', 'rigs.c', 'save.c', 'stages.c', 'time.c', 'world.c',
  'fleet.c', 'standing.c', 'stopwatch.c',
)
