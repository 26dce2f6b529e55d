programs = ['steering', 'animators', 'commands', 'triggers', 'hooks', 'lashings', 'rails', 'scenes', 'absurd', 'driving']
helpers = files('yard.c')
