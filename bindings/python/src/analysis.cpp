// The statistical measures.
#include "chaoscrypt/analysis.hpp"

#include "binding.hpp"
#include "chaoscrypt/analysis_sensitivity.hpp"

namespace chaoscrypt::python {
namespace {

using analysis::Direction;
using analysis::Samples;

/// The values, and the ideal, lower and upper ones.
using Measured = std::tuple<std::vector<double>, double, double, double>;

Measured measured(const analysis::Measure& measure) {
  return {measure.values, measure.interval.ideal, measure.interval.lower, measure.interval.upper};
}

std::optional<Measured> measured(const std::optional<analysis::Measure>& measure) {
  return measure ? std::optional(measured(*measure)) : std::nullopt;
}

/// An image and its mask.
using Subject = std::tuple<Pixels, std::optional<Pixels>>;

Samples samplesOf(const Subject& subject) {
  const auto& [image, mask] = subject;
  return Samples(viewOf(image), mask ? viewOf(*mask) : ImageView());
}

std::vector<std::vector<std::uint64_t>> histograms(const Subject& subject) {
  const Samples samples = samplesOf(subject);
  std::vector<std::vector<std::uint64_t>> counts(samples.channels());
  for (int channel = 0; channel < samples.channels(); ++channel)
    counts[channel] = analysis::histogram(samples, channel);
  return counts;
}

std::tuple<Measured, Measured> keySensitivity(nb::handle cipher, const nb::bytes& key,
                                              const std::vector<int>& bits, double alpha) {
  const analysis::KeySensitivity result = analysis::keySensitivity(
      [&](const Bytes& changed) { return Image::copyOf(viewOf(nb::cast<Pixels>(cipher(bytesOf(changed))))); },
      {spanOf(key).begin(), spanOf(key).end()}, bits, alpha);
  return {measured(analysis::Measure{result.npcr, result.npcrInterval}),
          measured(analysis::Measure{result.uaci, result.uaciInterval})};
}

}  // namespace

void bindAnalysis(nb::module_& module) {
  nb::enum_<Direction>(module, "Direction")
      .value("horizontal", Direction::Horizontal)
      .value("vertical", Direction::Vertical)
      .value("diagonal", Direction::Diagonal);
  module.def("histograms", histograms, WithoutGil());
  module.def(
      "chi_square",
      [](const Subject& subject, double alpha) { return measured(chiSquare(samplesOf(subject), alpha)); },
      WithoutGil());
  module.def(
      "entropy",
      [](const Subject& subject, double alpha) { return measured(entropy(samplesOf(subject), alpha)); },
      WithoutGil());
  module.def(
      "local_entropy",
      [](const Subject& subject, double alpha, int blocks, int side, std::uint64_t seed) {
        return measured(localEntropy(samplesOf(subject), alpha, {blocks, side, seed}));
      },
      WithoutGil());
  module.def(
      "correlation",
      [](const Subject& subject, Direction direction, double alpha) {
        return measured(correlation(samplesOf(subject), direction, alpha));
      },
      WithoutGil());
  module.def(
      "difference",
      [](const Subject& first, const Subject& second, double alpha) {
        const auto [npcr, uaci] = difference(samplesOf(first), samplesOf(second), alpha);
        return std::tuple(measured(npcr), measured(uaci));
      },
      WithoutGil());
  module.def("key_sensitivity", keySensitivity);
}

}  // namespace chaoscrypt::python
