python = import('python').find_installation(pure: false)

# The package is a folder down, so that the scripts here import the installed one.
foreach name : [
  '__init__.py', '_actor.py', '_collider.py', '_convert.py', '_description.py', '_errors.py', '_fleet.py', '_keys.py',
  '_library.py', '_native.py', '_owner.py', '_records.py', '_rig.py', '_world.py', 'constants.py', 'py.typed',
]
  python.install_sources('src/rigsim' / name, subdir: 'rigsim')
endforeach

# It has no version in its name, because a wheel cannot hold the links that go with one.
shared_module(
  'sim', sources,
  name_prefix: 'lib',
  install_dir: python.get_install_dir(subdir: 'rigsim'),
  kwargs: library_settings,
)
