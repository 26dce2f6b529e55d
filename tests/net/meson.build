programs = ['puppets', 'crashes']
helpers = files('session.c', '../hardening/ledger.c', '../hardening/readings.c')
