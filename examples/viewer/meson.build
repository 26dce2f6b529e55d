sdl = dependency('sdl2', required: false, method: 'pkg-config', include_type: 'system')
if sdl.found()
  viewer_dep = declare_dependency(
    link_with: static_library(
      'viewer',
      'camera.c', 'canvas.c', 'dashboard.c', 'driver.c', 'font.c', 'model.c', 'scene.c', 'viewer.c', 'watch.c',
      c_args: '-D_POSIX_C_SOURCE=200809L',
      dependencies: [host_dep, sdl],
    ),
    include_directories: '.',
    dependencies: [host_dep, sdl],
  )
  executable('rigsim-view', 'main.c', dependencies: viewer_dep, install: true)
endif
