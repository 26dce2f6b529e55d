python = import('python').find_installation()

subdir('host')
subdir('cli')
subdir('viewer')

example_programs = [executable('hello', 'hello.c', dependencies: rigsim_static_dep)]
if add_languages('cpp', required: false, native: false)
  example_programs += executable('drive', 'bindings/drive.cpp', dependencies: rigsim_static_dep)
endif
subdir('bullet')
