programs = ['mesh', 'files', 'objects', 'roads', 'corpus', 'driving']
helpers = files('expected.c', 'shelf.c', '../hardening/ledger.c')

libpng = dependency('libpng', required: false, include_type: 'system')
png_test = executable(
  'png', 'png_test.c', helpers,
  include_directories: private_include,
  c_args: private_args + (libpng.found() ? ['-DHAVE_LIBPNG'] : []),
  link_with: test_support,
  dependencies: [rigsim_static_dep, libpng],
)
test('maps_png', png_test, suite: 'maps', protocol: 'tap', timeout: 600)
