python = import('python').find_installation()

subdir('host')
subdir('cli')
subdir('viewer')

example_programs = [executable('hello', 'hello.c', dependencies: rigsim_static_dep)]
subdir('bullet')
