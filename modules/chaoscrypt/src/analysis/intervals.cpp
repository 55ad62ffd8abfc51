#include <algorithm>
#include <cmath>

#include "analysis/distributions.hpp"
#include "chaoscrypt/analysis_intervals.hpp"
#include "chaoscrypt/error.hpp"

namespace chaoscrypt::analysis {
namespace {

void validateCounts(std::uint64_t samples, int levels) {
  if (samples == 0) throw Error(ErrorCode::BadArgument, "there are no samples to test.");
  if (levels < 2 || levels > 65536)
    throw Error(ErrorCode::BadArgument, "the number of levels must be from 2 to 65536.");
}

Interval twoSided(double mean, double deviation, double alpha) {
  validateAlpha(alpha);
  const double reach = normalCritical(alpha / 2) * deviation;
  return {mean, mean - reach, mean + reach};
}

/// The mean of `f(successes)`.
template <class Function>
double expect(const Binomial& distribution, Function&& f) {
  double sum = 0;
  for (std::size_t i = 0; i < distribution.probabilities.size(); ++i)
    sum += distribution.probabilities[i] * f(distribution.first + i);
  return sum;
}

/// Of log2(levels) minus the entropy, from the multinomial distribution of the histogram.
Moments deficitMoments(std::uint64_t samples, int levels) {
  validateCounts(samples, levels);
  const double perLevel = static_cast<double>(samples) / levels;
  const double toBits = 1 / (static_cast<double>(samples) * std::log(2.0));
  // From here the chi-square limit is within a thousandth of both moments, and the sums would grow long.
  if (perLevel > 1000) return {(levels - 1) * toBits / 2, std::sqrt(2.0 * (levels - 1)) * toBits / 2};

  // One level's part. The linear terms add up to nothing, and keep the variance from cancelling.
  const auto part = [&](std::uint64_t count) {
    const auto n = static_cast<double>(count);
    return ((count > 0 ? n * std::log(n / perLevel) : 0) - (n - perLevel)) * toBits;
  };
  const Binomial one(samples, 1.0 / levels);
  const double mean = expect(one, part);
  const auto centred = [&](std::uint64_t count) { return part(count) - mean; };
  const double variance = expect(one, [&](std::uint64_t count) {
    const double other = expect(Binomial(samples - count, 1.0 / (levels - 1)), centred);
    return centred(count) * (centred(count) + (levels - 1) * other);
  });
  return {levels * mean, samples > 1 ? std::sqrt(std::max(0.0, levels * variance)) : 0};
}

}  // namespace

void validateAlpha(double alpha) {
  if (std::isnan(alpha) || alpha < 1e-6 || alpha > 0.5)
    throw Error(ErrorCode::BadArgument, "the significance level alpha must be from 0.000001 to 0.5.");
}

Moments entropyMoments(std::uint64_t samples, int levels) {
  const Moments deficit = deficitMoments(samples, levels);
  return {std::log2(levels) - deficit.mean, deficit.deviation};
}

Interval chiSquareInterval(int levels, double alpha) {
  validateCounts(1, levels);
  validateAlpha(alpha);
  return {levels - 1.0, 0, chiSquareCritical(levels - 1, alpha)};
}

// A scaled chi-square variable is fitted to the deficit above its least possible value.
Interval entropyInterval(std::uint64_t samples, int levels, double alpha) {
  validateAlpha(alpha);
  const Moments noise = entropyMoments(samples, levels);
  if (noise.deviation == 0) return {0, 0, 0};
  const double most = std::log2(std::min<double>(levels, static_cast<double>(samples)));
  const double gap = most - noise.mean;
  const double degrees = 2 * std::pow(gap / noise.deviation, 2);
  return {noise.mean, most - gap / degrees * chiSquareCritical(degrees, alpha), std::log2(levels)};
}

Interval localEntropyInterval(int blocks, int blockSamples, int levels, double alpha) {
  if (blocks < 1 || blockSamples < 2)
    throw Error(ErrorCode::BadArgument, "local entropy needs at least one block of two samples.");
  const Moments block = entropyMoments(blockSamples, levels);
  return twoSided(block.mean, block.deviation / std::sqrt(blocks), alpha);
}

Interval correlationInterval(std::uint64_t pairs, double alpha) {
  validateCounts(pairs, 2);
  return twoSided(0, 1 / std::sqrt(static_cast<double>(pairs)), alpha);
}

Interval npcrInterval(std::uint64_t samples, int levels, double alpha) {
  validateCounts(samples, levels);
  validateAlpha(alpha);
  const auto count = static_cast<double>(samples);
  const double expectedEqual = count / levels;
  double mostEqual = expectedEqual + normalCritical(alpha) * std::sqrt(expectedEqual * (1 - 1.0 / levels));
  // The published normal approximation fails noise too often where few samples agree by chance, as at 16
  // bits.
  if (expectedEqual < 64) {
    const Binomial equal(samples, 1.0 / levels);
    std::size_t last = 0;
    for (double above = 1 - equal.probabilities[0]; above > alpha;) above -= equal.probabilities[++last];
    mostEqual = static_cast<double>(equal.first + last);
  }
  return {100 * (1 - 1.0 / levels), 100 * (count - mostEqual) / count, 100};
}

Interval uaciInterval(std::uint64_t samples, int levels, double alpha) {
  validateCounts(samples, levels);
  const double top = levels - 1;
  const double variance = (top + 2) * (top * top + 2 * top + 3) /
                          (18 * (top + 1) * (top + 1) * static_cast<double>(samples) * top);
  return twoSided(100 * (top + 2) / (3 * top + 3), 100 * std::sqrt(variance), alpha);
}

}  // namespace chaoscrypt::analysis
