sources += files('load.c')
foreach folder : ['text', 'tables', 'truck', 'terrain']
  subdir(folder)
endforeach
