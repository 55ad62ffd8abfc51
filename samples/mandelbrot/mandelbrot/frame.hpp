#pragma once

#include <cstdint>

#include "chaoscrypt/host_device.hpp"

namespace chaoscrypt::mandelbrot {

enum class Precision { Float, Double, Perturbation };

/// An orbit has escaped once |z|^2 is past this. A radius of 256 makes the smooth count seamless.
inline constexpr float kBailout = 65536;

template <class Number>
struct Complex {
  Number re;
  Number im;
};

/// Where a sample's orbit ended: at its escape, or at the iteration limit.
struct alignas(8) Escape {
  std::uint32_t count;
  float norm;  ///< |z|^2 after `count` iterations.

  /// As a float, a norm just past the bailout can round to it.
  CHAOSCRYPT_SHARED bool escaped() const { return norm >= kBailout; }
  bool operator==(const Escape& other) const { return count == other.count && norm == other.norm; }
};

/// A grid of samples, as the kernels take it. Row 0 is at the top.
struct Frame {
  Precision precision = Precision::Float;
  Complex<double> center{};  ///< With perturbation it is 0, and samples are offsets from the reference.
  double halfStep = 0;       ///< Half the distance between two samples.
  int columns = 0;
  int rows = 0;
  std::uint32_t limit = 0;
  /// For perturbation: the centre's orbit from z = 0, in the memory of whatever runs the kernel.
  const Complex<double>* orbit = nullptr;
  std::uint32_t orbitEnd = 0;  ///< Its last index.
};

}  // namespace chaoscrypt::mandelbrot
