sources += files(
  'blocks.c', 'builder.c', 'collada.c', 'files.c', 'flexbodies.c', 'ground.c', 'liveries.c', 'map.c', 'materials.c',
  'model.c', 'panels.c', 'pose.c', 'props.c', 'scripts.c', 'shapes.c', 'solids.c', 'stages.c', 'stand_ins.c',
  'structure.c', 'surfaces.c', 'textures.c', 'vehicle.c', 'wheels.c', 'wings.c', 'xml.c',
)
