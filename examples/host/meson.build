# What the command, the viewer and the benchmarks need of the operating system.
libzip = dependency('libzip', version: '>=1.0', required: false, method: 'pkg-config', include_type: 'system')
iconv = dependency('iconv', required: libzip.found())
unzip_absent = files('unzip_absent.c')
host_deps = [rigsim_static_dep, dependency('threads'), libzip, iconv]
utf8_manifest = is_windows ? import('windows').compile_resources('utf8.rc', depend_files: 'utf8.manifest') : []
host_dep = declare_dependency(
  link_with: static_library(
    'host',
    'archive.c', 'disk.c', 'loader.c', 'output.c', 'paths.c', 'queries.c', 'system.c', 'terrains.c',
    'text.c', 'thread_pool.c',
    libzip.found() ? 'unzip.c' : unzip_absent,
    c_args: '-D_XOPEN_SOURCE=700',
    dependencies: host_deps,
  ),
  include_directories: '.',
  sources: utf8_manifest,
  dependencies: host_deps,
)
