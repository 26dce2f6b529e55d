programs = ['mesh', 'files', 'objects', 'roads', 'corpus', 'driving', 'traffic']
helpers = files('expected.c', 'outing.c', 'shelf.c', '../hardening/ledger.c')

libpng = dependency('libpng', required: false, include_type: 'system')
png_test = executable(
  'png', 'png_test.c', helpers,
  include_directories: private_include,
  c_args: private_args + (libpng.found() ? ['-DHAVE_LIBPNG'] : []),
  link_with: test_support,
  dependencies: [whole_library, libpng],
)
test('maps_png', png_test, suite: 'maps', protocol: 'tap', timeout: 600)

if libzip.found() and host_machine.system() == 'linux'
  zipped_test = executable(
    'zipped', 'zipped_test.c', helpers,
    include_directories: private_include,
    c_args: private_args + ['-D_XOPEN_SOURCE=700'],
    link_with: test_support,
    dependencies: host_dep,
  )
  test('maps_zipped', zipped_test, suite: ['maps', 'long'], protocol: 'tap', timeout: 600)
endif
