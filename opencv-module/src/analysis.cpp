#include "opencv2/chaoscrypt/analysis.hpp"

#include <numeric>

#include "arrays.hpp"
#include "chaoscrypt/analysis.hpp"
#include "chaoscrypt/analysis_sensitivity.hpp"
#include "chaoscrypt/analysis_stages.hpp"

namespace cv::chaoscrypt {
namespace {

namespace analysis = engine::analysis;

/// An image and its mask, kept alive for their Samples.
class Measured {
 public:
  Measured(InputArray image, InputArray mask)
      : image_(image, false),
        mask_(mask.empty() ? std::nullopt : std::make_optional<Source>(mask, false)),
        samples_(image_.onHost(), mask_ ? mask_->onHost() : engine::ConstImageView{}) {}

  const analysis::Samples& samples() const { return samples_; }

 private:
  Source image_;
  std::optional<Source> mask_;
  analysis::Samples samples_;
};

Interval wrap(const analysis::Interval& from) {
  Interval interval;
  interval.ideal = from.ideal;
  interval.lower = from.lower;
  interval.upper = from.upper;
  return interval;
}

Measure wrap(const analysis::Measure& from) {
  Measure measure;
  measure.values = from.values;
  measure.interval = wrap(from.interval);
  return measure;
}

Measure wrap(const std::optional<analysis::Measure>& from) {
  if (!from) refuseArgument("there are too few pixels for this measure.");
  return wrap(*from);
}

KeySensitivity wrap(const analysis::KeySensitivity& from) {
  KeySensitivity sensitivity;
  sensitivity.bits = from.bits;
  sensitivity.npcr = from.npcr;
  sensitivity.uaci = from.uaci;
  sensitivity.npcrInterval = wrap(from.npcrInterval);
  sensitivity.uaciInterval = wrap(from.uaciInterval);
  return sensitivity;
}

/// Runs the body of a public function, and gives its result the public type.
template <class Body>
auto publish(const char* function, Body&& body) {
  return guard(function, [&] { return wrap(body()); });
}

analysis::Direction directionOf(int direction) {
  if (direction < DIRECTION_HORIZONTAL || direction > DIRECTION_DIAGONAL)
    refuseArgument("the direction must be DIRECTION_HORIZONTAL, DIRECTION_VERTICAL or DIRECTION_DIAGONAL.");
  return static_cast<analysis::Direction>(direction);
}

std::uint64_t pixelsOf(Size size) {
  return size.empty() ? 0 : static_cast<std::uint64_t>(size.width) * size.height;
}

analysis::Difference differenceOf(InputArray first, InputArray second, double alpha, InputArray mask) {
  return analysis::difference(Measured(first, mask).samples(), Measured(second, noArray()).samples(), alpha);
}

double passRate(const std::vector<double>& values, const Interval& interval) {
  const auto passes =
      std::count_if(values.begin(), values.end(), [&](double value) { return interval.contains(value); });
  return values.empty() ? 0 : static_cast<double>(passes) / static_cast<double>(values.size());
}

}  // namespace

Interval::Interval() : ideal(0), lower(0), upper(0) {}

bool Interval::contains(double value) const {
  return analysis::Interval{ideal, lower, upper}.contains(value);
}

Measure::Measure() = default;

bool Measure::passed(int channel) const {
  return guard("Measure::passed", [&] {
    if (channel < 0 || channel >= static_cast<int>(values.size()))
      refuseArgument(format("the image has no channel %d.", channel));
    return interval.contains(values[channel]);
  });
}

KeySensitivity::KeySensitivity() = default;

double KeySensitivity::npcrPassRate() const {
  return passRate(npcr, npcrInterval);
}

double KeySensitivity::uaciPassRate() const {
  return passRate(uaci, uaciInterval);
}

void histogram(InputArray image, OutputArray counts, InputArray mask) {
  guard("histogram", [&] {
    const Measured measured(image, mask);
    Mat_<double> rows(measured.samples().channels(), measured.samples().levels());
    for (int channel = 0; channel < rows.rows; ++channel) {
      const std::vector<std::uint64_t> row = analysis::histogram(measured.samples(), channel);
      std::copy(row.begin(), row.end(), rows[channel]);
    }
    rows.copyTo(counts);
  });
}

Measure chiSquare(InputArray image, double alpha, InputArray mask) {
  return publish("chiSquare", [&] { return analysis::chiSquare(Measured(image, mask).samples(), alpha); });
}

Measure entropy(InputArray image, double alpha, InputArray mask) {
  return publish("entropy", [&] { return analysis::entropy(Measured(image, mask).samples(), alpha); });
}

Measure localEntropy(InputArray image, double alpha, InputArray mask, int blocks, int blockSide, int seed) {
  return publish("localEntropy", [&] {
    return analysis::localEntropy(Measured(image, mask).samples(), alpha,
                                  {blocks, blockSide, static_cast<std::uint32_t>(seed)});
  });
}

Measure neighbourCorrelation(InputArray image, int direction, double alpha, InputArray mask) {
  return publish("neighbourCorrelation", [&] {
    return analysis::correlation(Measured(image, mask).samples(), directionOf(direction), alpha);
  });
}

Measure npcr(InputArray first, InputArray second, double alpha, InputArray mask) {
  return publish("npcr", [&] { return differenceOf(first, second, alpha, mask).npcr; });
}

Measure uaci(InputArray first, InputArray second, double alpha, InputArray mask) {
  return publish("uaci", [&] { return differenceOf(first, second, alpha, mask).uaci; });
}

KeySensitivity keySensitivity(InputArray image, const StageKey& key, int stages, double alpha) {
  return publish("keySensitivity", [&] {
    Source source(image, false);
    const auto cipher = [&](const engine::Bytes& bytes) {
      engine::Image result(source.view().info);
      analysis::applyStages(source.onHost(), result.view(), analysis::StageKey::fromBytes(bytes), stages);
      return result;
    };
    return analysis::keySensitivity(cipher, key.toBytes(), analysis::keyBitsOf(stages), alpha);
  });
}

KeySensitivity keySensitivityOf(const KeyedCipher& cipher, const std::vector<uchar>& key, double alpha) {
  return publish("keySensitivityOf", [&] {
    if (!cipher) refuseArgument("the cipher is an empty function.");
    std::vector<int> bits(8 * key.size());
    std::iota(bits.begin(), bits.end(), 0);
    // A copy, since the cipher may write every result into one Mat.
    const auto copying = [&](const engine::Bytes& bytes) {
      return engine::Image::copyOf(Source(cipher(bytes), false).view());
    };
    return analysis::keySensitivity(copying, key, bits, alpha);
  });
}

Interval chiSquareInterval(int levels, double alpha) {
  return publish("chiSquareInterval", [&] { return analysis::chiSquareInterval(levels, alpha); });
}

Interval entropyInterval(Size size, int levels, double alpha) {
  return publish("entropyInterval", [&] { return analysis::entropyInterval(pixelsOf(size), levels, alpha); });
}

Interval localEntropyInterval(int blocks, int blockSamples, int levels, double alpha) {
  return publish("localEntropyInterval",
                 [&] { return analysis::localEntropyInterval(blocks, blockSamples, levels, alpha); });
}

Interval correlationInterval(Size size, int direction, double alpha) {
  return publish("correlationInterval", [&] {
    const analysis::Direction way = directionOf(direction);
    const Size edge(way == analysis::Direction::Vertical ? 0 : 1,
                    way == analysis::Direction::Horizontal ? 0 : 1);
    return analysis::correlationInterval(size.empty() ? 0 : pixelsOf(size - edge), alpha);
  });
}

Interval npcrInterval(Size size, int levels, double alpha) {
  return publish("npcrInterval", [&] { return analysis::npcrInterval(pixelsOf(size), levels, alpha); });
}

Interval uaciInterval(Size size, int levels, double alpha) {
  return publish("uaciInterval", [&] { return analysis::uaciInterval(pixelsOf(size), levels, alpha); });
}

}  // namespace cv::chaoscrypt
