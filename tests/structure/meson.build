programs = ['damage', 'beams', 'faces', 'joints', 'limits', 'state']
helpers = files('bench.c')
