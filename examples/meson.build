python = import('python').find_installation()

# What the command and the benchmarks need of the operating system.
host_deps = [rigsim_static_dep, dependency('threads')]
host_dep = declare_dependency(
  link_with: static_library(
    'host', 'host/system.c', 'host/text.c', 'host/thread_pool.c',
    c_args: '-D_POSIX_C_SOURCE=200809L',
    dependencies: host_deps,
  ),
  include_directories: 'host',
  dependencies: host_deps,
)

subdir('cli')
subdir('viewer')

example_programs = [executable('hello', 'hello.c', dependencies: rigsim_static_dep)]
subdir('bullet')
