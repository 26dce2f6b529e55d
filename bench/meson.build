bench = executable(
  'rigsim-bench', 'hills.c', 'main.c', 'report.c', 'scene.c', 'town.c', 'trial.c',
  c_args: '-DRIG_FOLDER="@0@"'.format(meson.project_source_root() / 'examples/rigs'),
  dependencies: host_dep,
)

executable(
  'rigsim-costs', 'costs.c', 'lattice.c',
  c_args: '-DRIG_FOLDER="@0@"'.format(meson.project_source_root() / 'examples/rigs'),
  dependencies: host_dep,
)

if bullet.found() and add_languages('cpp', required: false, native: false)
  executable('rigsim-peer', 'peer.cpp', 'lattice.c', dependencies: [host_dep, bullet])
endif

executable(
  'rigsim-bench-skin', 'skin.c',
  c_args: '-DRIG_FOLDER="@0@"'.format(meson.project_source_root() / 'examples/rigs'),
  dependencies: host_dep,
)

executable(
  'rigsim-growth', 'growth.c',
  c_args: '-DRIG_FOLDER="@0@"'.format(meson.project_source_root() / 'examples/rigs'),
  dependencies: host_dep,
)
