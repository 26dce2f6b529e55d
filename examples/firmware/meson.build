assert(get_option('packed_rig') != '', 'The firmware needs -Dpacked_rig=FILE, as `rigsim pack` writes it')
firmware_args = ['-DPACKED_RIG="@0@"'.format(get_option('packed_rig'))]
firmware_link_args = []

# The memory of Arm's MPS2 board with the AN500 image, which QEMU emulates.
if host_machine.system() == 'none'
  stack_bytes = '0x10000'
  firmware_args += '-DSTACK_BYTES=' + stack_bytes
  firmware_link_args = [
    '--oslib=semihost', '--crt0=semihost', '-Wl,--gc-sections',
    '-Wl,--defsym=__flash=0,--defsym=__flash_size=0x400000',
    '-Wl,--defsym=__ram=0x20000000,--defsym=__ram_size=0x400000,--defsym=__stack_size=' + stack_bytes,
  ]
endif

executable(
  'firmware', 'main.c', 'arena.c',
  c_args: firmware_args,
  link_args: firmware_link_args,
  dependencies: rigsim_static_dep,
)
