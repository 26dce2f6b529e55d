sources += files(
  'actuators.c', 'aero.c', 'animators.c', 'beams.c', 'brakes.c', 'commas.c', 'couplings.c', 'defaults.c',
  'drivetrain.c', 'engine.c', 'fields.c', 'groups.c', 'inertia.c', 'keywords.c', 'limits.c', 'masses.c',
  'parts.c', 'reader.c', 'references.c', 'sections.c', 'sources.c', 'structure.c', 'surfaces.c', 'truck.c',
  'vehicle.c', 'wheel_beams.c', 'wheels.c',
)
