sources += files('blow_up.c', 'body.c', 'body_keys.c', 'body_transfer.c', 'loads.c', 'overload.c')
kernel_sources += files('beams_kernel.c', 'nodes_kernel.c', 'wheels_kernel.c')
