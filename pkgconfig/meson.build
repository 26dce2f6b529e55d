import('pkgconfig').generate(
  libsim,
  name: 'rigsim',
  filebase: 'rigsim',
  description: 'Soft-body vehicle physics',
)
