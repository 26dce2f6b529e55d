project(
  'rigsim', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3', 'default_library=both'],
)

cc = meson.get_compiler('c')
libm = cc.find_library('m', required: false)
openmp = dependency('openmp', required: get_option('openmp'))

# Fusing a multiply and an add rounds once instead of twice, and only some processors do it.
float_args = cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno')
if host_machine.cpu_family() == 'x86' # whose older floating-point unit keeps extra digits
  float_args += cc.get_argument_syntax() == 'gcc' ? ['-msse2', '-mfpmath=sse'] : []
endif
add_project_arguments(
  float_args,
  cc.get_supported_arguments('-Wshadow', '-Wvla', '-Wstrict-prototypes', '-Wmissing-prototypes'),
  language: 'c',
)

# A parent's flags reach its subprojects, and a game's often include -ffast-math. Only a target's own come later.
parent_overrides = meson.is_subproject() ? cc.get_supported_arguments('-fno-fast-math') + float_args : []

public_include = include_directories('include')
private_include = include_directories('include', 'src', 'parsers')

# Each folder adds its files. Kernels are built once for each vector width.
sources = []
kernel_sources = []
if get_option('parsers')
  subdir('parsers')
endif
subdir('src')

library_settings = {
  'objects': kernels,
  'c_args': private_args,
  'include_directories': private_include,
  'dependencies': [libm, openmp],
  'gnu_symbol_visibility': 'hidden',
  'install': true,
}

# A wheel holds the Python package with its own copy of the library, and nothing else.
if get_option('wheel')
  subdir('examples/python')
  subdir_done()
endif

libsim = library('sim', sources, version: meson.project_version(), kwargs: library_settings)
library_kind = get_option('default_library')
rigsim_dep = declare_dependency(link_with: libsim, include_directories: public_include, dependencies: libm)

# Our own programs link statically where they can, so that they run from anywhere.
rigsim_static_dep = declare_dependency(
  link_with: library_kind == 'both' ? libsim.get_static_lib() : libsim,
  include_directories: public_include,
  dependencies: [libm, openmp],
)

# As a subproject. The first of these also answers a parent that does not say which kind it wants.
if library_kind != 'static'
  meson.override_dependency('rigsim', rigsim_dep, static: false)
endif
if library_kind != 'shared'
  meson.override_dependency('rigsim', rigsim_static_dep, static: true)
endif

install_subdir('include/rigsim', install_dir: get_option('includedir'))
subdir('pkgconfig')

if get_option('programs') and get_option('parsers') and get_option('models') and not meson.is_subproject()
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
