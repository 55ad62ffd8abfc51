#include <immintrin.h>

#include "mandelbrot/lanes.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

struct EightFloats {
  using Real = float;
  using Integer = std::int32_t;
  using Value [[gnu::vector_size(32)]] = Real;
  using Count [[gnu::vector_size(32)]] = Integer;

  static CHAOSCRYPT_SHARED Value fma(Value a, Value b, Value c) { return _mm256_fmadd_ps(a, b, c); }
  static CHAOSCRYPT_SHARED bool any(Count mask) {
    return _mm256_movemask_ps(reinterpret_cast<__m256>(mask)) != 0;
  }
};

struct FourDoubles {
  using Real = double;
  using Integer = std::int64_t;
  using Value [[gnu::vector_size(32)]] = Real;
  using Count [[gnu::vector_size(32)]] = Integer;

  static CHAOSCRYPT_SHARED Value fma(Value a, Value b, Value c) { return _mm256_fmadd_pd(a, b, c); }
  static CHAOSCRYPT_SHARED Value abs(Value a) { return _mm256_andnot_pd(_mm256_set1_pd(-0.0), a); }
  static CHAOSCRYPT_SHARED bool any(Count mask) {
    return _mm256_movemask_pd(reinterpret_cast<__m256d>(mask)) != 0;
  }
  /// Four loads of a whole point, since gather instructions are slow on many AVX2 processors.
  static CHAOSCRYPT_SHARED Complex<Value> gather(const Complex<double>* table, Count index) {
    const __m256d even = _mm256_loadu2_m128d(&table[index[2]].re, &table[index[0]].re);
    const __m256d odd = _mm256_loadu2_m128d(&table[index[3]].re, &table[index[1]].re);
    return {_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
  }
};

}  // namespace

CpuKernel avx2Kernel() {
  return kernelWith<EightFloats, FourDoubles>("AVX2");
}

}  // namespace chaoscrypt::mandelbrot
