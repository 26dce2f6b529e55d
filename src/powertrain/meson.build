sources += files(
  'assists.c', 'automatic.c', 'boost.c', 'clutch.c', 'combustion.c', 'compile.c', 'compile_aids.c', 'compile_boost.c',
  'compile_brakes.c', 'compile_driveline.c', 'compile_junctions.c', 'compile_transmission.c', 'driveline.c', 'engine.c',
  'gearbox.c', 'keys.c', 'powertrain.c', 'reactions.c', 'shift_points.c', 'slip_control.c', 'stability.c', 'tick.c',
  'transfer.c', 'turbo.c',
)
kernel_sources += files('wheels_kernel.c')
sources += files('breakdowns.c')
