#include "job/picture/search.hpp"

#include "chaoscrypt/region_text.hpp"
#include "imageio/srgb.hpp"

namespace chaoscrypt::job {
namespace {

/// Clips the rectangles, and tells of those that reach beyond the picture by more than their rounding.
void clip(std::vector<detect::Box>& boxes, int width, int height, Notices& notices) {
  const Rect allowed{-1, -1, width + 2, height + 2};
  for (detect::Box& box : boxes) {
    if (box.shape == detect::Shape::Oval) continue;
    if (!(detect::intersection(box.rect, allowed) == box.rect))
      notices.push_back({Notice::Kind::BoxClipped, {rectText(box.rect), sidesText(width, height)}});
    box.rect = detect::intersection(box.rect, {0, 0, width, height});
  }
}

/// In sRGB, for which `converted` may be needed.
detect::Scene sceneOf(const imageio::Picture& picture, Image& converted) {
  if (!picture.onDevice) {
    converted = imageio::convertedToSrgb(picture.image.view(), picture.metadata, {}, 1);
    return (converted.empty() ? picture.image : converted).view();
  }
  detect::Scene scene(picture.onDevice->view());
  scene.onDevice = true;
  scene.stream = picture.onDevice->stream();
  return scene;
}

std::string pathOf(const Source& source) {
  return source.path.empty() ? "-" : source.path;
}

}  // namespace

std::vector<detect::Box> Search::boxesFor(const Source& source, Notices& notices) const {
  const imageio::Picture& picture = source.picture;
  const auto& [width, height, format] = picture.info();
  std::vector<detect::Box> boxes;
  if (labels) boxes = labels->boxesFor(pathOf(source), width, height);
  clip(boxes, width, height, notices);

  Image converted;
  std::vector<detect::Scene> scenes;
  if (!finders.empty()) scenes.push_back(sceneOf(picture, converted));
  for (const std::unique_ptr<detect::Finder>& finder : finders) {
    std::vector<std::vector<detect::Box>> found = finder->findInEach(scenes, settings);
    std::move(found.front().begin(), found.front().end(), std::back_inserter(boxes));
  }
  number(boxes);
  return boxes;
}

void Search::addTo(Cover& cover) const {
  if (!isAsked()) return;
  // A picture without an entry may be hidden whole, but never passes.
  cover.search = [this, hidesWhole = cover.ifNone == IfNone::Whole](const Source& source, Notices& notices) {
    return hidesWhole && labels && !labels->knows(pathOf(source)) ? std::vector<detect::Box>()
                                                                  : boxesFor(source, notices);
  };
  for (const std::unique_ptr<detect::Finder>& finder : finders) {
    for (const std::string& label : finder->labels()) cover.sought.push_back(label);
  }
  if (labels) cover.searchIdentity += labels->identity();
}

}  // namespace chaoscrypt::job
