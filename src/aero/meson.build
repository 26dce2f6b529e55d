sources += files(
  'aero.c', 'air.c', 'drag.c', 'engines.c', 'jets.c', 'keys.c', 'polar.c', 'propellers.c', 'stock_airfoils.c',
  'wings.c',
)
kernel_sources += files('drag_kernel.c', 'propellers_kernel.c', 'wings_kernel.c')
