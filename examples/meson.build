python = import('python').find_installation()

subdir('host')
subdir('looks')
subdir('cli')
subdir('viewer')

example_programs = []
foreach name : ['hello', 'game_loop', 'network']
  example_programs += executable(name, name + '.c', dependencies: rigsim_static_dep)
endforeach
if add_languages('cpp', required: false, native: false)
  example_programs += executable('drive', 'bindings/drive.cpp', dependencies: rigsim_static_dep)
endif
subdir('bullet')
