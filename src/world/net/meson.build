sources += files(
  'bitstream.c', 'condition.c', 'grips.c', 'motion.c', 'plan.c', 'playback.c', 'puppet.c', 'shape_read.c',
  'shape_write.c', 'takeover.c', 'update.c',
)
