sources += files(
  'animations.c', 'binding.c', 'facets.c', 'frames.c', 'gauges.c', 'lamps.c', 'panels.c', 'placements.c', 'skin.c',
  'view.c',
)
kernel_sources += files('skin_kernel.c')
