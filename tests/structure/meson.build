programs = ['beams', 'faces', 'joints', 'state']
helpers = files('bench.c')
