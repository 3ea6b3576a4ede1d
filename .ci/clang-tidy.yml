# Left out: the runners speak to the linker and the kernel, which takes reserved names, addresses
# as integers and fixed signatures; and glibc has none of the `_s` functions that one check asks for.
Checks: >
  bugprone-*,
  clang-analyzer-*,
  performance-*,
  portability-*,
  -bugprone-easily-swappable-parameters,
  -bugprone-reserved-identifier,
  -clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling,
  -performance-no-int-to-ptr
WarningsAsErrors: "*"
HeaderFilterRegex: runners/
