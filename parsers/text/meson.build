sources += files(
  'decode.c', 'file.c', 'file_system.c', 'finder.c', 'loader.c', 'names.c', 'number.c', 'path.c', 'rows.c',
  'scan.c', 'slice.c', 'typed.c', 'unicode.c',
)
