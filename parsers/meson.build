sources += files('contents.c', 'load.c')
foreach folder : ['text', 'tables', 'ogre', 'png', 'truck', 'jbeam', 'terrain', 'hover', 'scenery']
  subdir(folder)
endforeach
if get_option('models')
  subdir('model')
endif
