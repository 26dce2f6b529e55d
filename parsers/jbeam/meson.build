sources += files(
  'drivetrain_aids.c', 'drivetrain_boost.c', 'drivetrain_breakdowns.c', 'drivetrain_controllers.c', 'drivetrain_shafts.c',
  'actuators.c', 'appendages.c', 'beams.c', 'catalogue.c', 'commas.c', 'context.c', 'couplers.c', 'csv.c',
  'drivetrain.c', 'drivetrain_devices.c', 'drivetrain_engine.c', 'drivetrain_gearbox.c', 'expressions.c',
  'folders.c', 'formulas.c', 'fuel.c', 'functions.c', 'grounds.c',
  'groups.c', 'index.c', 'jbeam.c', 'links.c',
  'listing.c', 'nodes.c', 'offsets.c', 'props.c', 'rails.c', 'sections.c', 'slots.c', 'stand_in_names.c',
  'stand_in_parts.c', 'stand_ins.c', 'syntax.c', 'tables.c', 'triangles.c', 'unread.c', 'value.c',
  'variables.c', 'visuals.c', 'wheel_beams.c', 'wheel_skin.c', 'wheels.c',
  'suspension.c',
)
