#pragma once

#include <cstdint>

/// Critical values: where each measure of uniform, independent noise lies, but for a share `alpha` of images.
/// `levels` is the number of values that a sample can take.
namespace chaoscrypt::analysis {

inline constexpr double kDefaultAlpha = 0.05;

struct Interval {
  double ideal = 0;  ///< The mean for noise.
  double lower = 0;
  double upper = 0;

  /// Never for NaN.
  bool contains(double value) const { return value >= lower && value <= upper; }
};

struct Moments {
  double mean = 0;
  double deviation = 0;
};

/// Throws BadArgument unless `alpha` is from 0.000001 to 0.5.
void validateAlpha(double alpha);

/// Of the entropy in bits of so many samples of noise.
Moments entropyMoments(std::uint64_t samples, int levels);

Interval chiSquareInterval(int levels, double alpha);
Interval entropyInterval(std::uint64_t samples, int levels, double alpha);
Interval localEntropyInterval(int blocks, int blockSamples, int levels, double alpha);
Interval correlationInterval(std::uint64_t pairs, double alpha);
/// In percent, after Wu, Noonan and Agaian (2011).
Interval npcrInterval(std::uint64_t samples, int levels, double alpha);
Interval uaciInterval(std::uint64_t samples, int levels, double alpha);

}  // namespace chaoscrypt::analysis
