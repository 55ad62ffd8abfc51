#include "job/picture/remembered.hpp"

#include "chaoscrypt/ovals.hpp"
#include "job/picture/sealed_boxes.hpp"

namespace chaoscrypt::job {

using detect::Box;

Remembered Remembered::of(const Restored& restored) {
  if (restored.damage || restored.covered.isWhole()) return {};
  Remembered remembered{{}, restored.covered};
  try {
    if (std::optional<SealedBoxes> sealed = SealedBoxes::among(restored.sealed))
      remembered.boxes = std::move(sealed->cover.boxes);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the region is selected all the same.
  }
  return remembered;
}

Bytes Remembered::encode() const {
  return SealedBoxes::encode({covered, {}, {}, boxes, {}, covered}, {});
}

Remembered Remembered::parse(const Bytes& encoded) {
  const Cover cover = SealedBoxes::among({{kBoxesAttachment, encoded}}).value().cover;
  return {cover.boxes, cover.outline.value()};
}

void Remembered::add(const std::vector<Box>& found) {
  std::vector<Box> added;
  for (Box box : found) {
    const auto earlier = std::find_if(boxes.begin(), boxes.end(), [&box](const Box& other) {
      return other.label == box.label && detect::overlapOf(other.rect, box.rect) > 0.7;
    });
    box.number = earlier == boxes.end() ? 0 : earlier->number;
    if (earlier != boxes.end()) boxes.erase(earlier);
    added.push_back(box);
  }
  boxes.insert(boxes.end(), added.begin(), added.end());
  number(boxes);
}

Remembered Remembered::reframed(const Rect& window) const {
  const auto move = [&window](Rect& rect) {
    rect.x -= window.x;
    rect.y -= window.y;
  };
  Remembered moved{boxes, {}};
  for (Box& box : moved.boxes) move(box.rect);
  std::vector<Rect> rects;
  for (const Rect& rect : covered.rects()) {
    if (const Rect part = detect::intersection(rect, window); part.width > 0) move(rects.emplace_back(part));
  }
  moved.covered = Region::Builder::unite(std::move(rects), window.width, window.height);
  return moved;
}

Region regionOfBoxes(const std::vector<Box>& boxes, int width, int height) {
  std::vector<Rect> rects;
  std::vector<Rect> ovals;
  for (const Box& box : boxes) {
    if (box.shape == detect::Shape::Oval) {
      ovals.push_back(outlineOf(box));
    } else if (const Rect part = detect::intersection(outlineOf(box), {0, 0, width, height});
               part.width > 0) {
      rects.push_back(part);
    }
  }
  return Region::Builder::unite(std::move(rects), width, height).united(regionOfOvals(ovals, width, height));
}

}  // namespace chaoscrypt::job
