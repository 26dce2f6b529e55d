# Each folder lists its test programs by name: 'x' is built from x_test.c and the folder's `helpers`.
# Its `scripts` are x_test.py, and use the built programs from outside.
test_support = static_library(
  'test_support', 'support/harness.c', 'support/workshop.c',
  include_directories: public_include,
  c_args: '-DSOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
)

# These drive for long, to get their figures. Under sanitizers each would take minutes, so CI leaves them out there.
long_drives = [
  'net_crashes', 'collision_resting',
  'core_bits', 'core_scales', 'core_sleep', 'powertrain_brakes', 'powertrain_state',
  'powertrain_aids', 'aero_flight', 'hover_craft', 'jbeam_driving', 'jbeam_corpus', 'maps_driving',
  'machinery_driving', 'maps_traffic',
]

# Tests also call what the shared library hides.
whole_library = rigsim_static_dep
if library_kind == 'shared'
  whole_library = declare_dependency(
    link_with: static_library('whole', objects: libsim.extract_all_objects(recursive: true)),
    dependencies: [libm, openmp],
  )
endif

threads = dependency('threads')
foreach folder : [
  'core', 'collision', 'powertrain', 'machinery', 'aero', 'water', 'structure', 'hover',
  'truck', 'jbeam', 'scenery', 'maps', 'view', 'front', 'model', 'net', 'hardening', 'fuzz', 'abi', 'source',
]
  programs = []
  helpers = []
  scripts = []
  subdir(folder)
  foreach name : programs
    program = executable(
      folder + '_' + name, folder / name + '_test.c', helpers,
      include_directories: private_include,
      c_args: private_args,
      link_with: test_support,
      dependencies: [whole_library, threads],
    )
    suites = (folder + '_' + name) in long_drives ? [folder, 'long'] : [folder]
    test(folder + '_' + name, program, suite: suites, protocol: 'tap', timeout: 600)
  endforeach
  foreach name : meson.is_cross_build() ? [] : scripts
    test(
      folder + '_' + name, python,
      args: ['-B', files(folder / name + '_test.py')],
      env: {'RIGSIM_BUILD': meson.project_build_root(), 'RIGSIM_LIBZIP': libzip.found().to_string(),
            'RIGSIM_IMAGES': magick.found().to_string()},
      depends: [rigsim_cli, without_libzip, libsim, example_programs, bench],
      suite: folder,
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach
