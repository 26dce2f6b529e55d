sources += files(
  'archive.c', 'envelope.c', 'float_mode.c', 'format.c', 'log.c', 'maths.c', 'memory.c',
  'processor.c', 'record.c', 'sort.c', 'status.c', 'vec.c',
)
