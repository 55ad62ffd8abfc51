#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "mandelbrot/frame.hpp"

/// Colouring, from operations that IEEE 754 defines to the bit, so that every device paints the same picture.
namespace chaoscrypt::mandelbrot {

/// log2 of a positive number, to 1e-5. The libraries' own differ between devices.
CHAOSCRYPT_SHARED float roughLog2(float x) {
  int exponent = 0;
  const float mantissa = ::frexpf(x, &exponent);
  // ln m = 2 atanh((m - 1) / (m + 1)), about the middle of [1/2, 1).
  const float s = (mantissa - 0.70710678F) / (mantissa + 0.70710678F);
  const float s2 = s * s;
  return static_cast<float>(exponent) - 0.5F + s * (2.88539008F + s2 * (0.96179669F + s2 * 0.57707802F));
}

/// From 0 to 1: how much of its last iteration an escaped orbit did not need.
CHAOSCRYPT_SHARED float overshoot(Escape escape) {
  return roughLog2(roughLog2(escape.norm) / 16);
}

/// The difference between two smooth iteration counts.
CHAOSCRYPT_SHARED float iterationsAfter(Escape escape, Escape base) {
  return static_cast<float>(static_cast<std::int32_t>(escape.count - base.count)) -
         (overshoot(escape) - overshoot(base));
}

/// Close to a cosine: 1 at whole turns, 0 between them.
CHAOSCRYPT_SHARED float wave(float turns) {
  const float ramp = ::fabsf(2 * (turns - ::floorf(turns)) - 1);
  return ramp * ramp * (3 - 2 * ramp);
}

/// Adds a sample's light, blue first. The hue turns with the logarithm of the iterations after `base`, so
/// that a view has a few turns at any depth.
CHAOSCRYPT_SHARED void addLight(Escape escape, Escape base, float (&light)[3]) {
  if (!escape.escaped()) return;
  const float after = iterationsAfter(escape, base);
  const float turns = ::copysignf(0.34F * roughLog2(1 + ::fabsf(after) / 16), after);
  const float brightness = 1 - 0.72F * wave(turns);
  CHAOSCRYPT_UNROLL
  for (int channel = 0; channel < 3; ++channel) {
    const float hue = 0.1F + 0.9F * wave(turns * 0.8F - 0.2F * static_cast<float>(channel));
    light[channel] += (brightness * hue) * (brightness * hue);
  }
}

/// One BGR pixel from its `side` x `side` samples, whose rows are `stride` samples apart. It averages
/// squares, which are close to linear light.
CHAOSCRYPT_SHARED void paintPixel(const Escape* samples, std::size_t stride, int side, Escape base,
                                  std::uint8_t* pixel) {
  float light[3] = {};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) addLight(samples[y * stride + x], base, light);
  }
  CHAOSCRYPT_UNROLL
  for (int channel = 0; channel < 3; ++channel) {
    const float mean = light[channel] / static_cast<float>(side * side);
    pixel[channel] = static_cast<std::uint8_t>(::floorf(255 * ::sqrtf(mean) + 0.5F));
  }
}

}  // namespace chaoscrypt::mandelbrot
