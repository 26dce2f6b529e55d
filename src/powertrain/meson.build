sources += files(
  'assists.c', 'automatic.c', 'compile.c', 'compile_driveline.c', 'differential.c', 'engine.c', 'gearbox.c',
  'keys.c', 'powertrain.c', 'slip_control.c', 'tick.c', 'turbo.c',
)
kernel_sources += files('wheels_kernel.c')
