sources += files('faces.c', 'course.c', 'frame.c', 'pose.c', 'scene.c', 'signals.c', 'terms.c')
