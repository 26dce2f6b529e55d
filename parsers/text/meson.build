sources += files('decode.c', 'file.c', 'file_system.c', 'names.c', 'number.c', 'scan.c', 'slice.c')
