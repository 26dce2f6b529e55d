sources += files(
  'damage.c', 'faces.c', 'keys.c', 'latches.c', 'members.c', 'servos.c', 'structure.c',
)
kernel_sources += files('bars_kernel.c', 'faces_kernel.c', 'members_kernel.c')
