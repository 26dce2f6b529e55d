programs = ['replay']
helpers = files(
  'targets.c', 'crash_target.c', 'map_targets.c', 'model_targets.c', 'text_targets.c', 'stored_targets.c',
  'update_target.c', '../hardening/fixtures.c', '../hardening/ledger.c', '../hardening/readings.c', '../ports/scene.c',
)

if 'fuzzer' in get_option('extras')
  executable(
    'fuzzer', 'fuzzer.c', helpers,
    include_directories: private_include,
    link_with: test_support,
    link_args: '-fsanitize=fuzzer',
    dependencies: rigsim_static_dep,
  )
endif
