sources += files('load.c')
foreach folder : ['text', 'tables', 'truck', 'jbeam', 'terrain']
  subdir(folder)
endforeach
