#include <immintrin.h>

#include "mandelbrot/lanes.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

template <class Count>
CHAOSCRYPT_SHARED bool anyBit(Count mask) {
  const auto bits = reinterpret_cast<__m512i>(mask);
  return _mm512_test_epi32_mask(bits, bits) != 0;
}

struct SixteenFloats {
  using Real = float;
  using Integer = std::int32_t;
  using Value [[gnu::vector_size(64)]] = Real;
  using Count [[gnu::vector_size(64)]] = Integer;

  static CHAOSCRYPT_SHARED Value fma(Value a, Value b, Value c) { return _mm512_fmadd_ps(a, b, c); }
  static CHAOSCRYPT_SHARED bool any(Count mask) { return anyBit(mask); }
};

struct EightDoubles {
  using Real = double;
  using Integer = std::int64_t;
  using Value [[gnu::vector_size(64)]] = Real;
  using Count [[gnu::vector_size(64)]] = Integer;

  static CHAOSCRYPT_SHARED Value fma(Value a, Value b, Value c) { return _mm512_fmadd_pd(a, b, c); }
  static CHAOSCRYPT_SHARED Value abs(Value a) { return _mm512_abs_pd(a); }
  static CHAOSCRYPT_SHARED bool any(Count mask) { return anyBit(mask); }
  static CHAOSCRYPT_SHARED Complex<Value> gather(const Complex<double>* table, Count index) {
    const auto doubles = reinterpret_cast<__m512i>(index + index);
    return {_mm512_mask_i64gather_pd(Value{}, 0xff, doubles, &table->re, sizeof(double)),
            _mm512_mask_i64gather_pd(Value{}, 0xff, doubles, &table->im, sizeof(double))};
  }
};

}  // namespace

CpuKernel avx512Kernel() {
  return kernelWith<SixteenFloats, EightDoubles>("AVX-512");
}

}  // namespace chaoscrypt::mandelbrot
