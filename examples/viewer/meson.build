sdl = dependency('sdl2', required: false, method: 'pkg-config', include_type: 'system')
if sdl.found()
  executable(
    'rigsim-view',
    'camera.c', 'canvas.c', 'dashboard.c', 'driver.c', 'font.c', 'main.c', 'model.c', 'scene.c', 'watch.c',
    c_args: '-D_POSIX_C_SOURCE=200809L',
    dependencies: [host_dep, sdl],
    install: true,
  )
endif
