sources += files(
  'actuators.c', 'aero.c', 'animators.c', 'beams.c', 'brakes.c', 'cameras.c', 'commas.c', 'couplings.c',
  'damage.c', 'defaults.c', 'drivetrain.c', 'effects.c', 'engine.c', 'fields.c', 'flares.c', 'flexbodies.c', 'groups.c',
  'inertia.c', 'keywords.c', 'limits.c', 'masses.c', 'parts.c', 'properties.c', 'props.c', 'reader.c',
  'references.c', 'sections.c', 'skin.c', 'slips.c', 'sources.c', 'structure.c', 'surfaces.c', 'truck.c', 'vehicle.c',
  'wheel_beams.c', 'wheels.c',
)
