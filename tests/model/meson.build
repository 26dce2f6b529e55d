programs = ['corpus', 'formats', 'vehicle']
helpers = files('gallery.c', '../hardening/ledger.c', '../maps/expected.c')
scripts = ['export']
