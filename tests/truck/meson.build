programs = ['reference']
