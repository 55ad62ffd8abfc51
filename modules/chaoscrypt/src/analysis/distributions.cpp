#include "analysis/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace chaoscrypt::analysis {
namespace {

/// Where a falling function on [0, high] passes `target`.
template <class Falling>
double bisect(double high, double target, Falling&& falling) {
  double low = 0;
  for (int i = 0; i < 52; ++i) {
    const double middle = (low + high) / 2;
    (falling(middle) > target ? low : high) = middle;
  }
  return (low + high) / 2;
}

/// The regularised upper incomplete gamma function, from the power series of the lower one.
double gammaTail(double shape, double x) {
  double sum = 1;
  double term = 1;
  for (int n = 1; term > sum * 1e-17; ++n) {
    term *= x / (shape + n);
    sum += term;
  }
  int sign = 0;  // std::lgamma would write it to a global.
  return 1 - sum * std::exp(shape * std::log(x) - x - lgamma_r(shape + 1, &sign));
}

}  // namespace

double normalCritical(double tail) {
  return bisect(10, tail, [](double z) { return std::erfc(z / std::sqrt(2.0)) / 2; });
}

double chiSquareCritical(double degrees, double tail) {
  const double shape = degrees / 2;
  return 2 * bisect(shape + 8 * std::sqrt(shape) + 30, tail, [=](double x) { return gammaTail(shape, x); });
}

// Ratios of neighbouring terms, outward from the mode, lose no digits to large factorials.
Binomial::Binomial(std::uint64_t trials, double chance) : first(trials) {
  if (chance >= 1) {
    probabilities = {1};
    return;
  }
  constexpr double kNegligible = 1e-20;
  const double odds = chance / (1 - chance);
  const auto ratioAbove = [&](std::uint64_t k) {
    return odds * static_cast<double>(trials - k) / static_cast<double>(k + 1);
  };
  const auto mode = static_cast<std::uint64_t>(static_cast<double>(trials) * chance);
  probabilities = {1};
  for (first = mode; first > 0 && probabilities.back() > kNegligible; --first)
    probabilities.push_back(probabilities.back() / ratioAbove(first - 1));
  std::reverse(probabilities.begin(), probabilities.end());
  for (std::uint64_t k = mode; k < trials && probabilities.back() > kNegligible; ++k)
    probabilities.push_back(probabilities.back() * ratioAbove(k));
  const double total = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
  for (double& probability : probabilities) probability /= total;
}

}  // namespace chaoscrypt::analysis
