// For a function whose loops become vector instructions: it is compiled once more for a host that
// has AVX2, and the loader picks one. Both give the same results.
#pragma once

#include <cstdint>  // for __GLIBC__

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__)
#define TRICYCLE_WIDE_VECTORS [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define TRICYCLE_WIDE_VECTORS
#endif
