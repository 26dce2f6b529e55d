# wasm-ld rejects the flags that Meson puts round archives, so the library goes in as objects.
executable(
  'scene', 'main.c', 'scene.c',
  objects: libsim.extract_all_objects(recursive: true),
  include_directories: public_include,
  dependencies: libm,
)

if not meson.is_cross_build()
  executable('pack', 'pack.c', dependencies: rigsim_static_dep)
endif
