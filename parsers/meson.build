sources += files('contents.c', 'load.c')
foreach folder : ['text', 'tables', 'ogre', 'truck', 'jbeam', 'terrain', 'hover', 'scenery']
  subdir(folder)
endforeach
