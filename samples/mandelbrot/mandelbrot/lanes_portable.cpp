#include "mandelbrot/lanes.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

using FourFloats [[gnu::vector_size(16)]] = float;
using FourCounts [[gnu::vector_size(16)]] = std::int32_t;
using TwoDoubles [[gnu::vector_size(16)]] = double;
using TwoCounts [[gnu::vector_size(16)]] = std::int64_t;

/// 16 bytes, in loops that the compiler turns into vector instructions where the processor has them.
template <class RealType, class IntegerType, class ValueType, class CountType>
struct Lanes {
  using Real = RealType;
  using Integer = IntegerType;
  using Value = ValueType;
  using Count = CountType;
  static constexpr int kLanes = 16 / sizeof(Real);

  static CHAOSCRYPT_SHARED Value fma(Value a, Value b, Value c) {
    for (int i = 0; i < kLanes; ++i) c[i] = OneLane<Real>::fma(a[i], b[i], c[i]);
    return c;
  }
  static CHAOSCRYPT_SHARED Value abs(Value a) { return a < 0 ? -a : a; }
  static CHAOSCRYPT_SHARED bool any(Count mask) {
    Integer all = 0;
    for (int i = 0; i < kLanes; ++i) all |= mask[i];
    return all != 0;
  }
  static CHAOSCRYPT_SHARED Complex<Value> gather(const Complex<double>* table, Count index) {
    return {Value{table[index[0]].re, table[index[1]].re}, Value{table[index[0]].im, table[index[1]].im}};
  }
};

}  // namespace

CpuKernel portableKernel() {
  return kernelWith<Lanes<float, std::int32_t, FourFloats, FourCounts>,
                    Lanes<double, std::int64_t, TwoDoubles, TwoCounts>>("portable");
}

}  // namespace chaoscrypt::mandelbrot
