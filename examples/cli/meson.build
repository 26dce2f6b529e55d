page = custom_target(
  'page',
  input: 'page/replay.html',
  output: 'page.h',
  depend_files: files(
    'page/replay.css', 'page/camera.js', 'page/player.js', 'page/plots.js', 'page/recording.js', 'page/view.js',
  ),
  command: [python, files('page/embed.py'), '@INPUT@', '@OUTPUT@'],
)

# The top of the project builds the command from these, so that it is build/rigsim.
cli_sources = files(
  'animation.c', 'export.c', 'gltf.c', 'gltf_model.c', 'morphs.c',
  'measure/cornering.c', 'measure/measure.c', 'measure/standing.c', 'measure/straight.c', 'measure/trial.c',
  'info_map.c', 'map_rigs.c', 'maps.c', 'replay_map.c',
  'blow_up.c', 'check.c', 'complaints.c', 'info.c', 'info_parts.c', 'info_scenery.c', 'inputs.c', 'keys.c', 'main.c',
  'options.c', 'outputs.c', 'pack.c', 'replay.c', 'replay_scene.c', 'replay_scenery.c', 'run.c', 'saving.c',
  'script.c', 'stage.c', 'surroundings.c', 'trace.c', 'values.c',
)
cli_deps = [looks_dep, declare_dependency(sources: page, include_directories: '.')]
