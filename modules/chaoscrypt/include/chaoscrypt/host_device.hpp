#pragma once

/// Marks a small function that CPU code and CUDA kernels share.
#ifdef __CUDACC__
#define CHAOSCRYPT_SHARED __host__ __device__ __forceinline__
#else
#define CHAOSCRYPT_SHARED inline __attribute__((always_inline))
#endif

/// Unrolls the next loop in full, which keeps the arrays that it indexes in registers.
#if defined(__CUDA_ARCH__) || (defined(__clang__) && !defined(__CUDACC__))
#define CHAOSCRYPT_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define CHAOSCRYPT_UNROLL
#else
#define CHAOSCRYPT_UNROLL _Pragma("GCC unroll 32")
#endif

/// Unrolls the next loop of a kernel only so many times, which spares the instruction cache.
#ifdef __CUDA_ARCH__
#define CHAOSCRYPT_PRAGMA(words) _Pragma(#words)
#define CHAOSCRYPT_UNROLL_BY(times) CHAOSCRYPT_PRAGMA(unroll times)
#else
#define CHAOSCRYPT_UNROLL_BY(times)
#endif
#define CHAOSCRYPT_ROLLED CHAOSCRYPT_UNROLL_BY(1)
