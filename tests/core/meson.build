programs = ['beams', 'bodies']
