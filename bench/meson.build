bench = executable(
  'rigsim-bench', 'hills.c', 'main.c', 'report.c', 'scene.c', 'trial.c',
  c_args: '-DRIG_FOLDER="@0@"'.format(meson.project_source_root() / 'examples/rigs'),
  dependencies: host_dep,
)
