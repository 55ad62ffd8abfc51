#pragma once

#include <cmath>
#include <cstdint>

#include "mandelbrot/frame.hpp"

/// The kernel, for a GPU thread and for CPU vectors alike. Every fused multiply-add is written out, and the
/// compilers may add none, so each device rounds the same way and arrives at the same bits.
///
/// `L` describes the lanes: Real and Integer are one lane's types, Value and Count those of all. `kChains`
/// independent Values are in flight, to hide the latency of the arithmetic.
namespace chaoscrypt::mandelbrot {

template <class RealType>
struct OneLane {
  using Real = RealType;
  using Integer = std::uint32_t;
  using Value = Real;
  using Count = Integer;

  static CHAOSCRYPT_SHARED float fma(float a, float b, float c) { return ::fmaf(a, b, c); }
  static CHAOSCRYPT_SHARED double fma(double a, double b, double c) { return ::fma(a, b, c); }
  static CHAOSCRYPT_SHARED double abs(double a) { return ::fabs(a); }
  static CHAOSCRYPT_SHARED bool any(bool mask) { return mask; }
  static CHAOSCRYPT_SHARED Complex<double> gather(const Complex<double>* table, Count index) {
    return table[index];
  }
};

template <class L>
using Point = Complex<typename L::Value>;

/// Orbits under way.
template <class L>
struct Orbits {
  Point<L> c;
  Point<L> z;
  typename L::Count count;
};

/// The coordinate of sample `index` of `count`. The half steps are whole numbers, exact in a float.
template <class Real>
CHAOSCRYPT_SHARED Real coordinate(double center, double halfStep, int index, int count) {
  return OneLane<Real>::fma(static_cast<Real>(2 * index + 1 - count), static_cast<Real>(halfStep),
                            static_cast<Real>(center));
}

template <class Real>
CHAOSCRYPT_SHARED Complex<Real> samplePoint(const Frame& frame, int column, int row) {
  return {coordinate<Real>(frame.center.re, frame.halfStep, column, frame.columns),
          coordinate<Real>(frame.center.im, -frame.halfStep, row, frame.rows)};
}

/// z^2 + c, in four instructions.
template <class L>
CHAOSCRYPT_SHARED Point<L> step(const Point<L>& z, const Point<L>& c) {
  return {L::fma(z.re, z.re, L::fma(-z.im, z.im, c.re)), L::fma(z.re + z.re, z.im, c.im)};
}

template <class L>
CHAOSCRYPT_SHARED typename L::Value norm(const Point<L>& z) {
  return L::fma(z.re, z.re, z.im * z.im);
}

/// False for infinity and NaN too.
template <class L>
CHAOSCRYPT_SHARED auto isBounded(const Point<L>& z) {
  return norm<L>(z) <= typename L::Real{kBailout};
}

template <class Mask, class Value>
CHAOSCRYPT_SHARED Complex<Value> choose(Mask mask, const Complex<Value>& yes, const Complex<Value>& no) {
  return {mask ? yes.re : no.re, mask ? yes.im : no.im};
}

/// Takes `kBatch` steps at a time with no test between them. An escaped orbit never returns, so one test
/// after the batch tells; a lane that fails it stays where the batch began.
template <class L, int kBatch, int kChains>
CHAOSCRYPT_SHARED void runBatches(Orbits<L> (&orbits)[kChains], std::uint32_t limit) {
  CHAOSCRYPT_ROLLED
  for (std::uint32_t batches = limit / kBatch; batches > 0; --batches) {
    Point<L> trial[kChains];
    CHAOSCRYPT_UNROLL
    for (int k = 0; k < kChains; ++k) trial[k] = orbits[k].z;
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < kBatch; ++i) {
      CHAOSCRYPT_UNROLL
      for (int k = 0; k < kChains; ++k) trial[k] = step<L>(trial[k], orbits[k].c);
    }
    bool anyKept = false;
    CHAOSCRYPT_UNROLL
    for (int k = 0; k < kChains; ++k) {
      const auto kept = isBounded<L>(trial[k]);
      orbits[k].z = choose(kept, trial[k], orbits[k].z);
      orbits[k].count = kept ? orbits[k].count + kBatch : orbits[k].count;
      anyKept |= L::any(kept);
    }
    if (!anyKept) return;
  }
}

/// Single steps, from wherever the orbits are, until each has escaped or is at the limit.
template <class L, int kChains>
CHAOSCRYPT_SHARED void runSteps(Orbits<L> (&orbits)[kChains], std::uint32_t limit) {
  for (bool anyLive = true; anyLive;) {
    anyLive = false;
    CHAOSCRYPT_UNROLL
    for (int k = 0; k < kChains; ++k) {
      Orbits<L>& orbit = orbits[k];
      const auto live = isBounded<L>(orbit.z) && orbit.count < static_cast<typename L::Integer>(limit);
      orbit.z = choose(live, step<L>(orbit.z, orbit.c), orbit.z);
      orbit.count = live ? orbit.count + 1 : orbit.count;
      anyLive |= L::any(live);
    }
  }
}

/// Follows z = Z + d, where Z is the reference orbit and `c` the offset from its centre:
/// d' = (2Z + d) d + c. Where z comes closer to 0 than to Z, d has lost the digits that z needs, and where
/// the reference ends there is no next Z. Both are cured by rebasing: d = z, against the reference's start.
template <class L, int kChains>
CHAOSCRYPT_SHARED void runPerturbed(Orbits<L> (&orbits)[kChains], const Frame& frame) {
  using Integer = typename L::Integer;
  using Count = typename L::Count;
  Point<L> offsets[kChains] = {};
  Point<L> references[kChains] = {};
  Count positions[kChains] = {};
  for (std::uint32_t done = 0; done < frame.limit; ++done) {
    bool anyLive = false;
    CHAOSCRYPT_UNROLL
    for (int k = 0; k < kChains; ++k) {
      Orbits<L>& orbit = orbits[k];
      const Point<L> old = offsets[k];
      const Point<L> sum{references[k].re + references[k].re + old.re,
                         references[k].im + references[k].im + old.im};
      const Point<L> d{L::fma(sum.re, old.re, L::fma(-sum.im, old.im, orbit.c.re)),
                       L::fma(sum.re, old.im, L::fma(sum.im, old.re, orbit.c.im))};
      const Count position = positions[k] + 1;
      const Point<L> reference = L::gather(frame.orbit, position);
      const Point<L> z{reference.re + d.re, reference.im + d.im};

      const auto live = isBounded<L>(orbit.z);
      orbit.z = choose(live, z, orbit.z);
      orbit.count = live ? orbit.count + 1 : orbit.count;
      anyLive |= L::any(live);

      // Sums of magnitudes, since the squares of deep offsets underflow.
      const auto rebase = L::abs(z.re) + L::abs(z.im) < L::abs(d.re) + L::abs(d.im) ||
                          position == static_cast<Integer>(frame.orbitEnd);
      offsets[k] = choose(rebase, z, d);
      references[k] = choose(rebase, Point<L>{}, reference);
      positions[k] = rebase ? Count{} : position;
    }
    if (!anyLive) return;
  }
}

/// One sample. A `kBatch` of 1 is the textbook loop; no value of it changes the result.
template <class Real, bool kPerturbed, int kBatch>
CHAOSCRYPT_SHARED Escape escapeOf(const Frame& frame, int column, int row) {
  using L = OneLane<Real>;
  Orbits<L> orbits[1] = {{samplePoint<Real>(frame, column, row), {}, 0}};
  if constexpr (kPerturbed) {
    runPerturbed(orbits, frame);
  } else if constexpr (kBatch > 1) {
    runBatches<L, kBatch>(orbits, frame.limit);
    runSteps(orbits, frame.limit);
  } else {
    Orbits<L>& orbit = orbits[0];
    for (; orbit.count < frame.limit && isBounded<L>(orbit.z); ++orbit.count)
      orbit.z = step<L>(orbit.z, orbit.c);
  }
  return {orbits[0].count, static_cast<float>(norm<L>(orbits[0].z))};
}

}  // namespace chaoscrypt::mandelbrot
