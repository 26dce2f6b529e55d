bullet = dependency('bullet', required: false, method: 'pkg-config', include_type: 'system')
if bullet.found() and add_languages('cpp', required: false, native: false)
  example_programs += executable('push', 'push.cpp', dependencies: [rigsim_static_dep, bullet])
endif
