sources += files(
  'bars.c', 'damage_signals.c', 'beams_transfer.c', 'refit.c', 'resume.c',
  'blow_up.c', 'body.c', 'body_keys.c', 'body_transfer.c', 'breaking.c', 'debris.c', 'faces.c', 'latches.c', 'loads.c',
  'members.c', 'settling.c', 'structure.c', 'tuning.c', 'walls.c', 'yielding.c',
)
kernel_sources += files(
  'bars_kernel.c', 'beams_kernel.c', 'faces_kernel.c', 'members_kernel.c', 'nodes_kernel.c', 'wheels_kernel.c',
)
