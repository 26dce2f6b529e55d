project(
  'rigsim', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3', 'default_library=both'],
)

cc = meson.get_compiler('c')
libm = cc.find_library('m', required: false)
openmp = dependency('openmp', required: get_option('openmp'))

# Fusing a multiply and an add rounds once instead of twice, and only some processors do it.
add_project_arguments(
  cc.get_supported_arguments(
    '-ffp-contract=off', '-fno-math-errno',
    '-Wshadow', '-Wvla', '-Wstrict-prototypes', '-Wmissing-prototypes',
  ),
  language: 'c',
)

public_include = include_directories('include')
private_include = include_directories('include', 'src', 'parsers')

# Each folder adds its files. Kernels are built once for each vector width.
sources = []
kernel_sources = []
if get_option('parsers')
  subdir('parsers')
endif
subdir('src')

libsim = library(
  'sim', sources,
  objects: kernels,
  c_args: private_args,
  include_directories: private_include,
  dependencies: [libm, openmp],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
rigsim_dep = declare_dependency(link_with: libsim, include_directories: public_include, dependencies: libm)
meson.override_dependency('rigsim', rigsim_dep)

# Our own programs link statically where they can, so that they run from anywhere.
rigsim_static_dep = declare_dependency(
  link_with: get_option('default_library') == 'both' ? libsim.get_static_lib() : libsim,
  include_directories: public_include,
  dependencies: [libm, openmp],
)

install_subdir('include/rigsim', install_dir: get_option('includedir'))
subdir('pkgconfig')

if get_option('programs') and get_option('parsers') and not meson.is_subproject()
  subdir('examples')
  if is_variable('cli_sources')
    rigsim_cli = executable('rigsim', cli_sources, dependencies: cli_deps, install: true)
  endif
  subdir('bench')
  subdir('tests')
endif

foreach extra, folder : {'scene': 'tests/ports', 'firmware': 'examples/firmware'}
  if extra in get_option('extras')
    subdir(folder)
  endif
endforeach
