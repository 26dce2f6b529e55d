sources += files('frame.c', 'pose.c', 'scene.c', 'signals.c', 'terms.c')
