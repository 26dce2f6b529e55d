import('pkgconfig').generate(
  libsim,
  name: 'rigsim',
  filebase: 'rigsim',
  description: 'Soft-body vehicle physics',
)

# CMake's package files. They are plain templates, so that building needs no CMake.
major = meson.project_version().split('.')[0]
if is_windows
  runtime = get_option('bindir') / '@0@sim-@1@.dll'.format(is_msvc ? '' : 'lib', major)
  import_library = is_msvc ? 'sim.lib' : 'libsim.dll.a'
else
  pattern = host_machine.system() == 'darwin' ? 'libsim.@0@.dylib' : 'libsim.so.@0@'
  runtime = get_option('libdir') / pattern.format(major)
  import_library = ''
endif

static_needs = libm.found() ? ['m'] : []
static_needs += openmp.found() ? ['-fopenmp'] : []

prefix = get_option('prefix')
cmake_values = {
  'VERSION': meson.project_version(),
  'MAJOR': major,
  'POINTER_SIZE': cc.sizeof('void *'),
  'LIBDIR': prefix / get_option('libdir'),
  'INCLUDEDIR': prefix / get_option('includedir'),
  'RUNTIME': prefix / runtime,
  'IMPORT_LIBRARY': import_library,
  'STATIC_NEEDS': ';'.join(static_needs),
}
foreach name : ['rigsim-config.cmake', 'rigsim-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_values,
    install_dir: get_option('libdir') / 'cmake/rigsim',
  )
endforeach
