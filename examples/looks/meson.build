# What the command and the viewer need to show a model.
magick = dependency('MagickWand', required: false, method: 'pkg-config', include_type: 'system')
images_absent = files('images_absent.c')
looks_dep = declare_dependency(
  link_with: static_library('looks', 'loading.c', 'looks.c', magick.found() ? 'images.c' : images_absent, dependencies: [host_dep, magick]),
  include_directories: '.',
  dependencies: host_dep,
)
