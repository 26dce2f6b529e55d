programs = ['contents']

scripts = ['usage', 'archive', 'check', 'command', 'map', 'measure', 'outputs', 'replay', 'samples', 'saving', 'scenery', 'world']
plain_build = get_option('b_sanitize') == 'none' and get_option('default_library') == 'both' and not openmp.found()
if plain_build and host_machine.system() == 'linux'
  scripts += 'install'
endif
if has_viewer and sdl.version().version_compare('>=2.24') and host_machine.system() != 'windows'
  viewer_test = executable(
    'front_viewer', 'viewer_test.c',
    c_args: '-D_POSIX_C_SOURCE=200809L',
    link_with: test_support,
    dependencies: viewer_dep,
  )
  test(
    'front_viewer', viewer_test,
    env: {'ASAN_OPTIONS': 'detect_leaks=0'}, # Mesa's drivers are unloaded without freeing their tables
    suite: 'front',
    protocol: 'tap',
    timeout: 600,
  )
endif
if not meson.is_cross_build()
  without_libzip = executable(
    'rigsim-without-libzip', unzip_absent, images_absent,
    objects: rigsim_cli.extract_all_objects(recursive: false),
    dependencies: looks_dep,
  )
endif
