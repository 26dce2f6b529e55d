sources += files('hull.c', 'screws.c', 'sea.c', 'wake.c', 'water.c', 'wetting.c')
kernel_sources += files('hull_kernel.c', 'sea_kernel.c', 'wetting_kernel.c')
