sources += files(
  'analysis.c', 'bracing.c', 'capping.c', 'lightening.c', 'stability.c', 'vibration.c',
  'adjacency.c', 'axes.c', 'beams.c', 'compile.c', 'keys.c',
  'planner.c', 'plan_fans.c', 'plan_leftovers.c', 'plan_strips.c', 'plan_wheels.c', 'plan_write.c',
)
sources += files('hinges.c', 'row_groups.c', 'wheel_places.c')
