python = import('python').find_installation(pure: false)

python.install_sources(
  'rigsim/__init__.py', 'rigsim/_actor.py', 'rigsim/_collider.py', 'rigsim/_convert.py', 'rigsim/_description.py',
  'rigsim/_errors.py', 'rigsim/_fleet.py', 'rigsim/_keys.py', 'rigsim/_library.py', 'rigsim/_native.py',
  'rigsim/_owner.py', 'rigsim/_records.py', 'rigsim/_rig.py', 'rigsim/_world.py', 'rigsim/constants.py',
  'rigsim/py.typed',
  subdir: 'rigsim',
)

# It has no version in its name, because a wheel cannot hold the links that go with one.
shared_module(
  'sim', sources,
  name_prefix: 'lib',
  install_dir: python.get_install_dir(subdir: 'rigsim'),
  kwargs: library_settings,
)
