programs = ['steering', 'animators', 'commands', 'triggers', 'hooks', 'lashings', 'rails', 'scenes', 'absurd']
helpers = files('yard.c')
