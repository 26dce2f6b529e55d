sources += files('load.c')
foreach folder : ['text', 'tables', 'truck', 'jbeam', 'terrain', 'hover', 'scenery']
  subdir(folder)
endforeach
