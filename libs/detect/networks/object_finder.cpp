// The Finder for people, and for what a user's own model knows.
#include <algorithm>
#include <set>

#include "detect/eight_bit.hpp"
#include "detect/models.hpp"
#include "detect/networks/finders.hpp"
#include "detect/networks/object_network.hpp"

namespace chaoscrypt::detect::networks {
namespace {

struct Search {
  std::vector<std::size_t> kinds;
  std::vector<std::string> names;  ///< Of all classes.
  Tuning tuning;
  double mostShrinking;  ///< Of the smallest tiles, on their way into the network.
};

class ObjectFinder : public Finder {
 public:
  ObjectFinder(ObjectNetwork network, Search search)
      : network_(std::move(network)), search_(std::move(search)) {}

  std::vector<std::string> labels() const override {
    std::vector<std::string> labels;
    labels.reserve(search_.kinds.size());
    for (const std::size_t kind : search_.kinds) labels.push_back(search_.names[kind]);
    return labels;
  }

  std::vector<Box> find(ConstImageView picture, const FindSettings& settings) const override {
    const Tuning tuning = search_.tuning.with(settings);
    const Image bgr = eightBitBgr(picture, Transparency::Ignored);
    const Input& input = network_.layout().input();
    const std::vector<Rect> views = pyramidOf(
        picture.info, static_cast<int>(std::max(input.width, input.height) * search_.mostShrinking));
    std::vector<Sighting> sightings;
    for (std::size_t i = 0; i < views.size(); ++i) {
      reportProgress(settings, static_cast<double>(i) / static_cast<double>(views.size()));
      for (const Sighting& thing : network_.look(bgr.view(), views[i], search_.kinds, tuning.threshold))
        sightings.push_back(thing);
    }
    return boxesOf(std::move(sightings), search_.names, tuning.margin);
  }

 private:
  ObjectNetwork network_;
  Search search_;
};

std::vector<std::size_t> kindsNamed(const std::vector<std::string>& wanted,
                                    const std::vector<std::string>& names, const std::string& path) {
  std::set<std::size_t> kinds;
  for (std::size_t i = 0; wanted.empty() && i < names.size(); ++i) kinds.insert(i);
  for (const std::string& name : wanted) {
    // A class that is called "1" comes before the second class.
    const bool isName = std::count(names.begin(), names.end(), name) > 0;
    bool known = false;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if ((isName ? names[i] : std::to_string(i)) != name) continue;
      kinds.insert(i);
      known = true;
    }
    if (known) continue;
    std::string message = "has no class '" + name + "'. Its classes are ";
    for (const std::string& other : names) message.append(other).append(&other == &names.back() ? "." : ", ");
    throw FileError(inputName(path), message, ErrorCode::BadArgument);
  }
  return {kinds.begin(), kinds.end()};
}

}  // namespace

std::unique_ptr<Finder> openPeopleFinder() {
  // COCO's first class. Tiles at nearly full size show walkers of 30 pixels.
  return std::make_unique<ObjectFinder>(ObjectNetwork(findModel(kObjectModel)),
                                        Search{{0}, {"person"}, {0.25, 0.1}, 1.6});
}

std::unique_ptr<Finder> openDetector(const std::string& path, const std::vector<std::string>& classes) {
  ObjectNetwork network(path);
  const std::vector<std::string>& names = network.layout().classes();
  // Ultralytics' own threshold. A model of 640 pixels sees a 1080p frame whole, as in its training.
  Search search{kindsNamed(classes, names, path), names, {0.25, 0.1}, 3};
  return std::make_unique<ObjectFinder>(std::move(network), std::move(search));
}

}  // namespace chaoscrypt::detect::networks
