sources += files(
  'actuators.c', 'beams.c', 'catalogue.c', 'context.c', 'couplers.c', 'drivetrain.c',
  'drivetrain_devices.c', 'drivetrain_engine.c', 'drivetrain_gearbox.c', 'expressions.c', 'folders.c',
  'formulas.c', 'fuel.c', 'functions.c', 'groups.c', 'jbeam.c', 'links.c', 'listing.c', 'nodes.c',
  'rails.c', 'sections.c', 'slots.c', 'syntax.c', 'tables.c', 'triangles.c', 'value.c', 'variables.c',
  'visuals.c', 'wheel_beams.c', 'wheels.c',
)
