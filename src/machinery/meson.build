sources += files(
  'actuators.c', 'animators.c', 'command_plan.c', 'commands.c', 'driver.c', 'forwarding.c', 'grips.c', 'groups.c',
  'hooks.c', 'hydros.c', 'lashings.c', 'levellers.c', 'links.c', 'machinery.c', 'rails.c', 'ram.c', 'rotators.c',
  'servos.c', 'trigger_check.c', 'triggers.c',
)
sources += files('anchor_tree.c')
