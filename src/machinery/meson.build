sources += files(
  'actuators.c', 'animators.c', 'command_plan.c', 'commands.c', 'driver.c', 'forwarding.c', 'grips.c', 'groups.c',
  'hooks.c', 'lashings.c', 'levellers.c', 'links.c', 'machinery.c', 'rails.c', 'ram.c', 'rotators.c',
  'servo_plan.c', 'servos.c', 'thrusters.c', 'trigger_check.c', 'triggers.c',
)
sources += files('anchor_tree.c')
sources += files('hitches.c')
kernel_sources += files('rails_kernel.c')
