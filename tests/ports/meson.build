# wasm-ld rejects the flags that Meson puts round archives, so there the library goes in as objects.
is_wasm = host_machine.cpu_family() == 'wasm32'
executable(
  'scene', 'main.c', 'scene.c',
  c_args: float_args,
  objects: is_wasm ? libsim.extract_all_objects(recursive: true) : [],
  link_with: is_wasm ? [] : libsim,
  include_directories: public_include,
  dependencies: libm,
)

if not meson.is_cross_build()
  executable('pack', 'pack.c', dependencies: rigsim_static_dep)
endif
