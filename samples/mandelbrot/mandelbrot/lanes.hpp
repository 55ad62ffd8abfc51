#pragma once

#include "mandelbrot/cpu_escape.hpp"
#include "mandelbrot/escape.hpp"

/// Spreads a row over vector lanes. Each instruction set has a file, with its own compiler flags, that
/// supplies `Floats` and `Doubles`. Those types are private to the file, so the linker mixes no code up.
namespace chaoscrypt::mandelbrot {

CpuKernel portableKernel();
CpuKernel avx2Kernel();
CpuKernel avx512Kernel();

template <class L, bool kPerturbed>
void escapeRow(const Frame& frame, int row, Escape* samples) {
  using Real = typename L::Real;
  constexpr int kLanes = sizeof(typename L::Value) / sizeof(Real);
  // Four chains fill two FMA pipes. A perturbed chain has more to do, and more to keep in registers.
  constexpr int kChains = kPerturbed ? 2 : 4;
  for (int first = 0; first < frame.columns; first += kChains * kLanes) {
    const int count = frame.columns - first < kChains * kLanes ? frame.columns - first : kChains * kLanes;
    Orbits<L> orbits[kChains] = {};
    // Lanes past the row's end repeat its last sample, so they delay nothing.
    for (int i = 0; i < kChains * kLanes; ++i) {
      const Complex<Real> c = samplePoint<Real>(frame, first + (i < count ? i : count - 1), row);
      orbits[i / kLanes].c.re[i % kLanes] = c.re;
      orbits[i / kLanes].c.im[i % kLanes] = c.im;
    }
    if constexpr (kPerturbed) {
      runPerturbed(orbits, frame);
    } else {
      runBatches<L, 16>(orbits, frame.limit);
      runSteps(orbits, frame.limit);
    }
    for (int i = 0; i < count; ++i) {
      const Orbits<L>& orbit = orbits[i / kLanes];
      samples[first + i] = {static_cast<std::uint32_t>(orbit.count[i % kLanes]),
                            static_cast<float>(norm<L>(orbit.z)[i % kLanes])};
    }
  }
}

template <class Floats, class Doubles>
CpuKernel kernelWith(const char* name) {
  const auto row = [](const Frame& frame, int y, Escape* samples) {
    if (frame.precision == Precision::Float) return escapeRow<Floats, false>(frame, y, samples);
    if (frame.precision == Precision::Double) return escapeRow<Doubles, false>(frame, y, samples);
    return escapeRow<Doubles, true>(frame, y, samples);
  };
  const auto sample = [](const Frame& frame, int x, int y) {
    if (frame.precision == Precision::Float) return escapeOf<float, false, 1>(frame, x, y);
    if (frame.precision == Precision::Double) return escapeOf<double, false, 1>(frame, x, y);
    return escapeOf<double, true, 1>(frame, x, y);
  };
  return {name, row, sample};
}

}  // namespace chaoscrypt::mandelbrot
