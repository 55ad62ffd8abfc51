#include "detect/faces/search.hpp"

#include <deque>

#include "chaoscrypt/error.hpp"
#include "detect/eight_bit.hpp"
#include "detect/faces/face_boxes.hpp"
#include "detect/faces/second_look.hpp"
#include "detect/faces/sweep.hpp"

namespace chaoscrypt::detect {
namespace {

/// Faces are found nearly as well at this size, in the network's input, as at any larger one.
constexpr double kEasySide = 24;
/// The network's score from which a thing gets a second look, unless the threshold is lower.
constexpr double kSuspectScore = 0.2;
constexpr double kLeastScale = 1.0 / 64;

void check(const std::vector<Scene>& scenes, const FindSettings& settings) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw Error(ErrorCode::BadArgument, message);
  };
  const double threshold = settings.threshold.value_or(1);
  const double margin = settings.margin.value_or(0);
  require(threshold >= 0.05 && threshold <= 1, "the threshold must be from 0.05 to 1.");
  require(margin >= 0 && margin <= kMostMargin, "the margin must be from 0 to 4.");
  require(settings.minSide >= 0, "the least size of a face cannot be negative.");
  require(settings.maxScale >= kLeastScale && settings.maxScale <= 2, "the scale must be from 1/64 to 2.");
  for (const Scene& scene : scenes) {
    validate(scene);
    require(scene.maxScale == 0 || scene.maxScale >= kLeastScale,
            "a scene's scale must be 0, or 1/64 or more.");
  }
}

Rect wholeOf(const Scene& scene) {
  const ImageInfo info = scene.info();
  return {0, 0, info.width, info.height};
}

/// Of scenes that the back end holds at once. Each step waits for it once, for all of them.
void searchTogether(const FaceBackend& backend, std::vector<Scene> scenes, const FindSettings& settings,
                    std::vector<std::vector<Box>>& boxes) {
  std::deque<Image> converted;
  Looks looks;
  std::vector<Sweep> sweeps;
  std::vector<SecondLook> secondLooks;
  const auto leastScore = static_cast<float>(std::min(kSuspectScore, settings.threshold.value_or(1)));
  for (Scene& scene : scenes) {
    if (!isPlainEightBit(scene.info().format)) {
      converted.push_back(eightBitBgr(std::get<ConstImageView>(scene.pixels), Transparency::Ignored));
      scene.pixels = ConstImageView(converted.back().view());
    }
    const auto number = static_cast<int>(sweeps.size());
    sweeps.emplace_back(looks, number, wholeOf(scene), firstScale(scene, settings), leastScore);
    secondLooks.emplace_back(looks, number, wholeOf(scene));
  }

  const std::unique_ptr<Pyramid> pyramid = backend.openAll(scenes);
  double done = 0;
  const auto step = [&](double usualShare, const std::function<void(std::size_t)>& ask) {
    if (settings.progress)
      pyramid->progress = [&, usualShare](double share) { settings.progress(done + share * usualShare); };
    for (std::size_t i = 0; i < scenes.size(); ++i) ask(i);
    looks.run(*pyramid);
    done += usualShare;
    if (settings.progress) settings.progress(done);
  };
  step(0.7, [&](std::size_t i) { sweeps[i].lookEverywhere(scenes[i].expected); });
  step(0.2, [&](std::size_t i) { sweeps[i].lookAtDoubts(); });
  step(0.04, [&](std::size_t i) { sweeps[i].lookEverywhereTurned(); });
  step(0.01, [&](std::size_t i) { sweeps[i].lookAtTurnedDoubts(); });
  step(0.04, [&](std::size_t i) { secondLooks[i].lookAt(sweeps[i].found()); });
  for (std::size_t i = 0; i < scenes.size(); ++i)
    boxes.push_back(faceBoxes(secondLooks[i].verdicts(), wholeOf(scenes[i]), settings));
}

}  // namespace

double firstScale(const Scene& scene, const FindSettings& settings) {
  return std::min({settings.maxScale, scene.maxScale, kEasySide / std::max(settings.minSide, 1)});
}

std::vector<std::vector<Box>> searchFaces(const FaceBackend& backend, const std::vector<Scene>& scenes,
                                          const FindSettings& settings) {
  check(scenes, settings);
  std::vector<std::vector<Box>> boxes;
  for (auto next = scenes.begin(); next != scenes.end();) {
    const auto first = next;
    std::uint64_t pixels = next++->info().pixels();
    while (next != scenes.end() && (pixels += next->info().pixels()) <= backend.pixelsAtOnce()) ++next;
    FindSettings ofPart = settings;
    if (settings.progress) {
      ofPart.progress = [&](double share) {
        settings.progress(
            (static_cast<double>(first - scenes.begin()) + share * static_cast<double>(next - first)) /
            static_cast<double>(scenes.size()));
      };
    }
    searchTogether(backend, {first, next}, ofPart, boxes);
  }
  return boxes;
}

}  // namespace chaoscrypt::detect
