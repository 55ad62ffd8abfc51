// The Finder for number plates. No model with a clean licence knows those of all countries, so a plate is a
// short line of lettering on a vehicle, or where a vehicle could be.
#include <algorithm>
#include <cmath>

#include "detect/eight_bit.hpp"
#include "detect/models.hpp"
#include "detect/networks/finders.hpp"
#include "detect/networks/lettering_network.hpp"
#include "detect/networks/object_network.hpp"

namespace chaoscrypt::detect::networks {
namespace {

constexpr Tuning kTuning{0.35, 0.05};

// The scores of a vehicle that may be there, that is worth a look, and that is there.
constexpr double kHinted = 0.02;
constexpr double kLikely = 0.1;
constexpr double kSure = 0.5;
/// The plate of a narrower vehicle cannot be read.
constexpr int kLeastVehicleWidth = 64;
/// Tiles of this side still show such a vehicle.
constexpr int kFinestTile = 1270;

double proportionOf(const Rect& rect) {
  return 1.0 * rect.width / rect.height;
}

/// A plate that is not long and thin has more above and below its number, such as a state or a second row.
Rect plateAround(const Rect& line) {
  const int more = std::clamp(static_cast<int>(line.width / 2.4) - line.height, 0, line.height / 2) / 2;
  return proportionOf(line) < 4.5 ? Rect{line.x, line.y - more, line.width, line.height + 2 * more} : line;
}

/// The search of one picture.
class PlateSearch {
 public:
  PlateSearch(const LetteringNetwork& network, ConstImageView bgr, double threshold)
      : network_(network), bgr_(bgr), whole_{0, 0, bgr.info.width, bgr.info.height}, threshold_(threshold) {}

  void lookAt(const Sighting& vehicle) {
    // Tiles cut vehicles into parts, which would be seen again at nearly the same scale.
    const auto holdsIt = [&](const Rect& seen) {
      return shareWithin(vehicle.rect, seen) > 0.8 && shareWithin(seen, vehicle.rect) > 0.25;
    };
    if (std::any_of(seen_.begin(), seen_.end(), holdsIt)) return;
    seen_.push_back(vehicle.rect);
    const auto [x, y, width, height] = vehicle.rect;
    const Rect around = intersection({x - width / 12, y, width + width / 6, height + height / 10}, whole_);
    const double side = std::sqrt(1.0 * around.width * around.height);
    const double scale = std::min(2.0, std::clamp(0.6 * side, 224.0, 320.0) / side);
    // At the limit of what can be read, a plate shows at one size and not at the next.
    for (const auto& [factor, leastScore] : {std::pair{1.0, kLikely}, {1.5, kSure}, {0.7, 2 * kLikely}}) {
      if (vehicle.score < leastScore || !addPlatesOn(vehicle.rect, around, factor * scale)) continue;
      foundClear_ = true;
      return;
    }
  }

  /// The network for vehicles misses them at night, and when only a bumper shows.
  void lookEverywhere(const std::vector<Sighting>& vehicles) {
    const double side = std::sqrt(1.0 * whole_.width * whole_.height);
    const auto lookAtSide = [&](double scaledSide, double leastWidth) {
      for (const Sighting& line :
           network_.look(bgr_, whole_, std::min(1.0, scaledSide / side), Colours::Stretched, threshold_)) {
        if (line.rect.width > leastWidth && couldBePlate(line.rect, vehicles)) add(line);
      }
    };
    lookAtSide(480, 0);
    if (!foundClear_ && side > 560) lookAtSide(720, 0);
    // The letters of a close-up are too large for those looks.
    lookAtSide(160, 0.3 * std::max(whole_.width, whole_.height));
  }

  const std::vector<Sighting>& plates() const { return plates_; }

 private:
  void add(Sighting line) {
    line.rect = intersection(plateAround(line.rect), whole_);
    plates_.push_back(line);
  }

  /// Whether one of them is clear.
  bool addPlatesOn(const Rect& vehicle, const Rect& around, double scale) {
    bool clear = false;
    for (const Sighting& line : network_.look(bgr_, around, scale, Colours::Stretched, threshold_)) {
      const double share = 1.0 * line.rect.width / vehicle.width;
      const double proportion = proportionOf(line.rect);
      if (share < 0.05 || share > 0.7 || line.rect.height > 0.4 * vehicle.height || proportion < 0.7 ||
          proportion > 9)
        continue;
      add(line);
      clear = clear || (line.score > 0.7 && share > 0.15 && proportion > 1.5);
    }
    return clear;
  }

  bool couldBePlate(const Rect& line, const std::vector<Sighting>& vehicles) const {
    if (proportionOf(line) < 1 || proportionOf(line) > 7) return false;
    bool onOne = false;
    bool aboveOne = false;
    bool besideOne = false;
    for (const Sighting& vehicle : vehicles) {
      onOne = onOne || shareWithin(line, vehicle.rect) > 0.5;
      if (vehicle.score < kSure) continue;
      // A whole vehicle can look like a word.
      if (shareWithin(vehicle.rect, line) > 0.35 && vehicle.rect.width < 0.9 * whole_.width) return false;
      (line.y + line.height < vehicle.rect.y ? aboveOne : besideOne) = true;
    }
    // What stands above all the traffic is a sign.
    return onOne || besideOne || !aboveOne;
  }

  const LetteringNetwork& network_;
  ConstImageView bgr_;
  Rect whole_;
  double threshold_;
  std::vector<Sighting> plates_;
  std::vector<Rect> seen_;  ///< The vehicles so far.
  bool foundClear_ = false;
};

class PlateFinder : public Finder {
 public:
  std::vector<std::string> labels() const override { return {"plate"}; }

  std::vector<Box> find(ConstImageView picture, const FindSettings& settings) const override {
    const Tuning tuning = kTuning.with(settings);
    const Image bgr = eightBitBgr(picture, Transparency::Ignored);
    const std::vector<Sighting> hints = vehiclesIn(bgr.view(), settings);
    std::vector<Sighting> vehicles;
    std::copy_if(hints.begin(), hints.end(), std::back_inserter(vehicles),
                 [](const Sighting& vehicle) { return vehicle.score >= kLikely; });
    vehicles = merged(std::move(vehicles));
    PlateSearch search(lettering_, bgr.view(), tuning.threshold);
    for (std::size_t i = 0; i < vehicles.size(); ++i) {
      reportProgress(settings, 0.5 + 0.5 * static_cast<double>(i) / static_cast<double>(vehicles.size()));
      if (vehicles[i].rect.width >= kLeastVehicleWidth ||
          vehicles[i].rect.height >= 1.5 * kLeastVehicleWidth)  // A motorcycle from behind.
        search.lookAt(vehicles[i]);
    }
    search.lookEverywhere(hints);
    return boxesOf(search.plates(), labels(), tuning.margin);
  }

 private:
  std::vector<Sighting> vehiclesIn(ConstImageView bgr, const FindSettings& settings) const {
    const std::vector<std::size_t> kinds{2, 3, 5, 7};  // COCO's car, motorcycle, bus and truck.
    const std::vector<Rect> views = pyramidOf(bgr.info, kFinestTile);
    std::vector<Sighting> vehicles;
    for (std::size_t i = 0; i < views.size(); ++i) {
      reportProgress(settings, 0.5 * static_cast<double>(i) / static_cast<double>(views.size()));
      // Colours help by day, and mislead by night.
      for (Sighting vehicle :
           objects_.look(bgr, views[i], kinds, kHinted, i == 0 ? Colours::Bgr : Colours::Stretched)) {
        vehicle.kind = 0;
        vehicle.partial = false;  // A car in front of a bus needs its own look.
        vehicles.push_back(vehicle);
      }
    }
    return vehicles;
  }

  ObjectNetwork objects_{findModel(kObjectModel)};
  LetteringNetwork lettering_;
};

}  // namespace

std::unique_ptr<Finder> openPlateFinder() {
  return std::make_unique<PlateFinder>();
}

}  // namespace chaoscrypt::detect::networks
