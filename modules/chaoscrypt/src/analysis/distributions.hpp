#pragma once

#include <cstdint>
#include <vector>

namespace chaoscrypt::analysis {

/// The value that a standard normal variable exceeds with this probability, of at most a half.
double normalCritical(double tail);
/// The value that a chi-square variable exceeds with this probability, of at least 0.000001.
double chiSquareCritical(double degrees, double tail);

/// The binomial distribution, without the tails whose terms are below 1e-20 of the largest.
struct Binomial {
  Binomial(std::uint64_t trials, double chance);

  std::uint64_t first = 0;
  std::vector<double> probabilities;  ///< Of `first` successes, `first + 1`, and so on.
};

}  // namespace chaoscrypt::analysis
