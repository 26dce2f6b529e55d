viewer_libraries = [dependency('gl', required: false)]
foreach name : ['sdl2', 'SDL2_ttf', 'fontconfig']
  viewer_libraries += dependency(name, required: false, method: 'pkg-config', include_type: 'system')
endforeach
sdl = viewer_libraries[1]
has_viewer = true
foreach library : viewer_libraries
  has_viewer = has_viewer and library.found()
endforeach

if has_viewer
  viewer_dep = declare_dependency(
    link_with: static_library(
      'viewer',
      'camera.c', 'dashboard.c', 'driver.c', 'painter.c', 'scene.c', 'text.c', 'vehicle.c', 'viewer.c', 'watch.c',
      dependencies: [looks_dep, viewer_libraries],
    ),
    include_directories: '.',
    dependencies: [looks_dep, viewer_libraries],
  )
  executable('rigsim-view', 'main.c', dependencies: viewer_dep, install: true)
endif
