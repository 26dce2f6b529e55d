python = import('python').find_installation(pure: false)
package = python.get_install_dir(subdir: 'rigsim')

# The package is a folder down, so that the scripts here import the installed one.
foreach name : [
  '__init__.py', '_actor.py', '_circuit.py', '_collider.py', '_convert.py', '_description.py', '_errors.py', '_files.py',
  '_fleet.py', '_keys.py', '_library.py', '_map.py', '_model.py', '_native.py', '_owner.py', '_queries.py', '_records.py',
  '_rig.py', '_route.py', '_scenery.py', '_workers.py', '_world.py', 'constants.py', 'gym.py', 'py.typed',
]
  python.install_sources('src/rigsim' / name, subdir: 'rigsim')
endforeach

# What rigsim.gym drives, and where, unless it is told otherwise.
python.install_sources('../rigs/runabout.truck', subdir: 'rigsim/samples')
install_subdir('../rigs/proving-ground', install_dir: package / 'samples')

# They have no versions in their names, because a wheel cannot hold the links that go with those.
shared_module('sim', sources, name_prefix: 'lib', install_dir: package, kwargs: library_settings)
shared_module(
  'workers', '../host/thread_pool.c',
  name_prefix: 'lib',
  include_directories: public_include,
  dependencies: dependency('threads'),
  install: true,
  install_dir: package,
)
