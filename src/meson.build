foreach folder : [
  'base', 'desc', 'rig', 'actor', 'body',
  'collision', 'powertrain', 'machinery', 'aero', 'water', 'hover',
  'view', 'world',
]
  subdir(folder)
endforeach

widths = {'0': []}
cpu = host_machine.cpu_family()
if cpu == 'x86_64'
  widths += {'128': []}
  if cc.get_id() == 'msvc'
    widths += {'256': ['/arch:AVX2']}
  elif cc.get_id() != 'gcc' or host_machine.system() not in ['windows', 'cygwin']
    widths += {'256': ['-mavx2']}
  elif cc.has_argument('-Wa,-muse-unaligned-vector-move')
    # GCC spills to Windows' 16-byte stack with moves that need 32 (its bug 54412). Binutils 2.38 can relax them.
    widths += {'256': ['-mavx2', '-Wa,-muse-unaligned-vector-move']}
  endif
elif (cpu == 'aarch64' and cc.get_id() != 'msvc') or (cpu == 'wasm32' and cc.get_define('__wasm_simd128__') != '')
  widths += {'128': []}
endif

private_args = float_args + ['-DRS_VERSION="@0@"'.format(meson.project_version())]
private_args += get_option('heap') ? [] : ['-DRS_NO_HEAP']
private_args += get_option('files') ? [] : ['-DRS_NO_FILES']
private_args += get_option('b_sanitize') == 'none' ? [] : ['-DRS_SANITIZED']
private_args += get_option('b_sanitize') == 'none' and get_option('buildtype') != 'debug' ? [] : ['-DRS_ASSERTIONS']
foreach width, flags : widths
  private_args += '-DRS_HAVE_' + width
endforeach

kernels = []
foreach width, flags : widths
  # Inlining plain C's lanes under the sanitizers takes ten times as long to compile.
  if width == '0' and get_option('b_sanitize') != 'none'
    flags += cc.get_supported_arguments('-fno-inline')
  endif
  kernels += static_library(
    'kernels' + width, kernel_sources,
    c_args: private_args + flags + ['-DRS_KERNEL_WIDTH=' + width],
    include_directories: private_include,
    implicit_include_directories: false,
    gnu_symbol_visibility: 'hidden',
  ).extract_all_objects(recursive: false)
endforeach
