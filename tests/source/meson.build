scripts = ['layers', 'manual']
