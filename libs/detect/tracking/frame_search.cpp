#include "detect/tracking/frame_search.hpp"

#include <algorithm>

namespace chaoscrypt::detect {
namespace {

/// For faces from about 40 pixels.
constexpr double kQuickScale = 0.5;
/// A face is looked for where it should be until it has been missed so often.
constexpr TrackSettings kLeads{{4, 0}, {}, 4, 0};
/// Boxes that overlap by more are of one face.
constexpr double kSameFace = 0.3;

void note(Tracker& leads, const std::vector<Box>& boxes) {
  leads.add(boxes);
  leads.take();
  leads.takeEnded();
}

}  // namespace

VideoFinders::VideoFinders(Sought sought) {
  if (sought.faces) faces = openFaceFinder(sought.faceModel);
  sought.faces = false;
  if (!sought.empty()) others = openFinders(sought);
}

std::vector<std::string> VideoFinders::labels() const {
  std::vector<std::string> all = faces ? faces->labels() : std::vector<std::string>();
  for (const std::unique_ptr<Finder>& finder : others) {
    for (const std::string& label : finder->labels()) all.push_back(label);
  }
  return all;
}

FrameSearch::FrameSearch(const VideoFinders& finders, FindSettings settings)
    : finders_(finders), settings_(std::move(settings)), leads_(kLeads) {}

FrameSearch::Finds FrameSearch::search(std::vector<Scene> stretch, bool thorough) {
  Finds finds(stretch.size());
  if (finders_.faces && thorough && stretch.size() > 1) {
    stretch.front().expected = leads_.expected();
    finds = finders_.faces->findInEach(stretch, settings_);
    for (const std::vector<Box>& faces : finds) note(leads_, faces);
  } else if (finders_.faces) {
    finds = followFaces(stretch);
  }
  Image converted;
  for (std::size_t i = 0; i < stretch.size() && !finders_.others.empty(); ++i) {
    if (settings_.progress) settings_.progress(static_cast<double>(i) / static_cast<double>(stretch.size()));
    const ConstImageView picture = pictureOf(stretch[i], converted);
    for (const std::unique_ptr<Finder>& finder : finders_.others) {
      for (Box& box : finder->find(picture, settings_)) finds[i].push_back(std::move(box));
    }
  }
  return finds;
}

FrameSearch::Finds FrameSearch::followFaces(std::vector<Scene>& stretch) {
  Finds finds;
  for (Scene& scene : stretch) {
    if (&scene != &stretch.back()) scene.maxScale = kQuickScale;
    scene.expected = leads_.expected();
    finds.push_back(finders_.faces->findInEach({scene}, settings_).front());
    note(leads_, finds.back());
  }
  followBack(leads_.newcomers(), stretch, finds);
  return finds;
}

void FrameSearch::followBack(const std::vector<Box>& faces, std::vector<Scene>& stretch, Finds& finds) const {
  Tracker leads(kLeads);
  note(leads, faces);
  for (std::size_t i = stretch.size() - 1; i-- > 0;) {
    Scene& scene = stretch[i];
    scene.maxScale = 0;
    scene.expected = leads.expected();
    if (scene.expected.empty()) return;
    const std::vector<Box> found = finders_.faces->findInEach({scene}, settings_).front();
    note(leads, found);
    for (const Box& face : found) {
      const auto isSame = [&face](const Box& other) { return overlapOf(face.rect, other.rect) > kSameFace; };
      if (std::none_of(finds[i].begin(), finds[i].end(), isSame)) finds[i].push_back(face);
    }
  }
}

}  // namespace chaoscrypt::detect
