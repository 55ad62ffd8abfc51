#include "analyze/findings.hpp"

#include <cmath>
#include <iomanip>
#include <sstream>

#include "shell/console.hpp"
#include "shell/failure.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::apps::cli {
namespace {

using analysis::Direction;

constexpr int kLabelWidth = 26;
constexpr int kValueWidth = 15;
/// Below 64x64, the distributions behind the critical values are too coarse.
constexpr std::uint64_t kFewPixels = 4096;

std::vector<Finding> measure(const analysis::Samples& samples, double alpha) {
  const auto correlation = [&](Direction way) { return analysis::correlation(samples, way, alpha); };
  return {{"chi_square", "chi-square", 4, analysis::chiSquare(samples, alpha)},
          {"entropy", "entropy", 6, analysis::entropy(samples, alpha)},
          {"local_entropy", "local entropy", 6, analysis::localEntropy(samples, alpha)},
          {"correlation_horizontal", "correlation, horizontal", 6, correlation(Direction::Horizontal)},
          {"correlation_vertical", "correlation, vertical", 6, correlation(Direction::Vertical)},
          {"correlation_diagonal", "correlation, diagonal", 6, correlation(Direction::Diagonal)}};
}

void printTable(std::ostream& out, const std::vector<std::string>& channels,
                const std::vector<Finding>& findings) {
  out << std::setw(kLabelWidth) << "" << std::right;
  for (const std::string& channel : channels) out << std::setw(kValueWidth) << channel << ' ';
  out << "  noise gives\n" << std::fixed;
  for (const Finding& finding : findings) {
    out << "  " << std::left << std::setw(kLabelWidth - 2) << finding.label << std::right;
    if (!finding.measure) {
      out << " too few pixels\n";
      continue;
    }
    const analysis::Interval& interval = finding.measure->interval;
    out << std::setprecision(finding.decimals);
    for (const double value : finding.measure->values) {
      out << ' ' << std::setw(kValueWidth - 1);
      std::isnan(value) ? out << "flat" : out << value;
      out << (interval.contains(value) ? ' ' : '*');
    }
    out << "  " << interval.lower << " to " << interval.upper << '\n';
  }
  out << '\n' << std::defaultfloat;
}

Json asJson(const Finding& finding) {
  if (!finding.measure) return {};
  const auto& [values, interval] = *finding.measure;
  std::vector<Json> passed;
  passed.reserve(values.size());
  for (const double value : values) passed.emplace_back(interval.contains(value));
  return Json::object({{"values", values},
                       {"passed", passed},
                       {"ideal", interval.ideal},
                       {"lower", interval.lower},
                       {"upper", interval.upper}});
}

Json asJson(const Subject& subject, const std::vector<Finding>& findings) {
  const analysis::Samples& samples = subject.samples();
  Json members{{"file", subject.name()},
               {"width", samples.info().width},
               {"height", samples.info().height},
               {"levels", samples.levels()},
               {"covered_only", subject.coveredOnly()},
               {"pixels", samples.pixels()},
               {"channels", subject.channelNames()}};
  for (const Finding& finding : findings) members[finding.key] = asJson(finding);
  std::vector<Json> histograms(samples.channels());
  for (int channel = 0; channel < samples.channels(); ++channel)
    histograms[channel] = analysis::histogram(samples, channel);
  members["histograms"] = histograms;
  return members;
}

}  // namespace

Findings::Findings(const std::vector<Subject>& images, double significance)
    : subjects(images), alpha(significance) {
  if (images.size() == 2) {
    const analysis::Difference change = about(images[0].name() + " and " + images[1].name(), [&] {
      return analysis::difference(images[0].samples(), images[1].samples(), alpha);
    });
    difference = {{"npcr", "NPCR, %", 4, change.npcr}, {"uaci", "UACI, %", 4, change.uaci}};
  }
  for (const Subject& image : images) ofEach.push_back(measure(image.samples(), alpha));
}

std::string Findings::text() const {
  std::ostringstream out;
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    const analysis::Samples& samples = subjects[i].samples();
    out << printable(subjects[i].name()) << ": " << samples.info().name();
    if (subjects[i].coveredOnly()) out << ", its " << samples.pixels() << " covered pixels";
    if (samples.pixels() < kFewPixels) out << "; with so few pixels, the intervals are rough";
    out << '\n';
    printTable(out, subjects[i].channelNames(), ofEach[i]);
  }
  if (!difference.empty()) {
    out << "Between the two\n";
    printTable(out, subjects.front().channelNames(), difference);
  }
  out << "* fails its test, as " << 100 * alpha
      << "% of a perfect cipher's values do. Passing proves no security.\n";
  if (!difference.empty()) out << "A fresh nonce passes NPCR and UACI whatever the cipher does.\n";
  return out.str();
}

std::string Findings::json() const {
  std::vector<Json> images(subjects.size());
  for (std::size_t i = 0; i < subjects.size(); ++i) images[i] = asJson(subjects[i], ofEach[i]);
  Json members{{"alpha", alpha}, {"images", images}};
  for (const Finding& finding : difference) members[finding.key] = asJson(finding);
  return jsonLine(members);
}

}  // namespace chaoscrypt::apps::cli
