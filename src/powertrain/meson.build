sources += files(
  'assists.c', 'automatic.c', 'clutch.c', 'combustion.c', 'compile.c', 'compile_details.c', 'compile_driveline.c',
  'compile_shafts.c', 'differential.c', 'engine.c', 'gearbox.c', 'keys.c', 'powertrain.c', 'shafts.c',
  'shift_points.c', 'slip_control.c', 'tick.c', 'transfer.c', 'turbo.c', 'wheel_brakes.c',
)
kernel_sources += files('wheels_kernel.c')
