programs = ['frozen', 'sizes']
helpers = files('layouts.c')
scripts = ['record']
