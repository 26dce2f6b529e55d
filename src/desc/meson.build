sources += files(
  'access.c', 'boost.c', 'check.c', 'desc.c', 'identity.c', 'matching.c', 'pack.c', 'schema.c', 'wheel_plan.c',
  'aero_schema.c', 'body_schema.c', 'machinery_schema.c', 'powertrain_schema.c', 'visuals_schema.c',
  'water_schema.c', 'structure_schema.c', 'hover_schema.c',
)
