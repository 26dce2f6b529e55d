programs = ['corpus', 'formats', 'map', 'vehicle']
helpers = files('gallery.c', '../hardening/ledger.c', '../maps/expected.c')
scripts = ['export']
