// The Finder for all lettering.
#include <algorithm>

#include "detect/eight_bit.hpp"
#include "detect/networks/finders.hpp"
#include "detect/networks/lettering_network.hpp"

namespace chaoscrypt::detect::networks {
namespace {

constexpr Tuning kTuning{0.3, 0.05};
/// In the network's pixels. Its memory goes with the square.
constexpr int kTileSide = 1024;
constexpr int kLastSide = 512;
/// Thinner lines are left to the scale before, and thicker ones to the next, where fewer shapes pass for
/// letters.
constexpr int kLeastThickness = 12;
constexpr int kMostThickness = 128;

class LetteringFinder : public Finder {
 public:
  std::vector<std::string> labels() const override { return {"lettering"}; }

  std::vector<Box> find(ConstImageView picture, const FindSettings& settings) const override {
    const Tuning tuning = kTuning.with(settings);
    const Image bgr = eightBitBgr(picture, Transparency::OnGray);
    const int longer = std::max(picture.info.width, picture.info.height);
    const double first = std::clamp(1.0 * kTileSide / longer, 1.0, 2.0);
    std::vector<std::pair<Rect, double>> views;
    for (int shrinking = 1; views.empty() || longer * views.back().second > kLastSide; shrinking *= 2) {
      const double scale = first / shrinking;
      for (const Rect& tile : tilesOf(picture.info, static_cast<int>(kTileSide / scale)))
        views.emplace_back(tile, scale);
    }
    std::vector<Sighting> lines;
    for (std::size_t i = 0; i < views.size(); ++i) {
      reportProgress(settings, static_cast<double>(i) / static_cast<double>(views.size()));
      const auto [tile, scale] = views[i];
      for (const Sighting& line : network_.look(bgr.view(), tile, scale, Colours::Bgr, tuning.threshold)) {
        const double thickness = std::min(line.rect.width, line.rect.height) * scale;
        if ((scale == first || thickness >= kLeastThickness) &&
            (scale == views.back().second || thickness <= kMostThickness))
          lines.push_back(line);
      }
    }
    return boxesOf(std::move(lines), labels(), tuning.margin);
  }

 private:
  LetteringNetwork network_;
};

}  // namespace

std::unique_ptr<Finder> openLetteringFinder() {
  return std::make_unique<LetteringFinder>();
}

}  // namespace chaoscrypt::detect::networks
