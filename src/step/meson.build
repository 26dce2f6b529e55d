kernel_sources += files('nodes_kernel.c')
