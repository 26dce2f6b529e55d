project(
  'rigsim', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3', 'default_library=both'],
)

cc = meson.get_compiler('c')
libm = cc.find_library('m', required: false)
openmp = dependency('openmp', required: get_option('openmp'))

# The compilers that take Microsoft's flags: cl itself, and clang-cl, which takes Clang's behind /clang:.
is_msvc = cc.get_argument_syntax() == 'msvc'
is_windows = host_machine.system() == 'windows'

# Fusing a multiply and an add rounds once instead of twice, and only some processors do it. The flags of a user or a
# parent project often allow that and worse. Only a target's own come later, so the library's targets take these.
float_args = ['-fno-fast-math', '-ffp-contract=off', '-fno-math-errno']
if cc.get_id() == 'msvc'
  float_args = ['/fp:precise']
elif is_msvc
  float_args = ['/fp:precise', '/clang:-ffp-contract=off', '/clang:-fno-math-errno']
elif host_machine.cpu_family() == 'x86' # whose older floating-point unit keeps extra digits
  float_args += ['-msse2', '-mfpmath=sse']
endif
float_args += cc.get_supported_arguments('-Wno-overriding-t-option', '-Wno-overriding-option') # old and new Clang's

if cc.get_id() == 'msvc'
  if cc.version().version_compare('<19.35')
    error('rigsim needs the C11 atomics of Visual Studio 2022 17.5 or later. clang-cl has them too.')
  endif
  add_project_arguments('/experimental:c11atomics', '/wd4068', language: 'c') # 4068 is for GCC's pragmas
else
  add_project_arguments(
    float_args,
    cc.get_supported_arguments('-Wshadow', '-Wvla', '-Wstrict-prototypes', '-Wmissing-prototypes'),
    is_msvc ? ['-Wno-sign-compare'] : [], # Microsoft's enums are signed
    language: 'c',
  )
endif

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
  'c_args': private_args + (is_windows ? ['-DRIGSIM_BUILDING'] : []), # which marks a DLL's exports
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

library_kind = get_option('default_library')
if is_windows
  # Each kind is compiled for itself: a game's DLL would export whatever the static one had marked.
  if library_kind != 'shared'
    libsim = static_library('sim', sources, kwargs: library_settings + {'c_args': private_args})
    libsim_linked = libsim
  endif
  if library_kind != 'static'
    libsim = shared_library('sim', sources, version: meson.project_version(), kwargs: library_settings)
    libsim_linked = get_variable('libsim_linked', libsim)
  endif
else
  libsim = library('sim', sources, version: meson.project_version(), kwargs: library_settings)
  libsim_linked = library_kind == 'both' ? libsim.get_static_lib() : libsim
endif
rigsim_dep = declare_dependency(link_with: libsim, include_directories: public_include, dependencies: libm)

# Our own programs link statically where they can, so that they run from anywhere.
rigsim_static_dep = declare_dependency(
  link_with: libsim_linked,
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

# The programs need POSIX or MinGW, and the tests POSIX.
has_programs = get_option('programs') and get_option('parsers') and get_option('models') and not meson.is_subproject()
if has_programs and not is_msvc
  subdir('examples')
  if is_variable('cli_sources')
    rigsim_cli = executable('rigsim', cli_sources, dependencies: cli_deps, install: true)
  endif
  subdir('bench')
  if not is_windows
    subdir('tests')
  endif
endif

foreach extra, folder : {'scene': 'tests/ports', 'firmware': 'examples/firmware'}
  if extra in get_option('extras')
    subdir(folder)
  endif
endforeach
