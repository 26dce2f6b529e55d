programs = ['steering', 'animators', 'commands', 'triggers', 'hooks', 'lashings', 'rails', 'scenes']
helpers = files('yard.c')
