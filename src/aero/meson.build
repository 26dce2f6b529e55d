sources += files(
  'aero.c', 'air.c', 'airflow.c', 'drag.c', 'engines.c', 'jets.c', 'keys.c', 'polar.c', 'propellers.c',
  'stock_airfoils.c', 'wings.c',
)
kernel_sources += files('airflow_kernel.c', 'drag_kernel.c', 'propellers_kernel.c', 'wings_kernel.c')
