#include "detect/faces/face_boxes.hpp"

#include "detect/faces/rect_index.hpp"
#include "detect/faces/views.hpp"

namespace chaoscrypt::detect {
namespace {

/// A face's width for its height.
constexpr float kFaceShape = 0.8F;

/// Whether `rect` is a part of the face in `better`, or that face with its shoulders or a neighbour. A far
/// smaller box is no reason to doubt a large one.
bool repeats(const Rect& rect, const Rect& better) {
  const double shared = areaOf(intersection(rect, better));
  return shared > 0.7 * std::min(areaOf(rect), areaOf(better)) && 16 * areaOf(better) > areaOf(rect);
}

/// Along one axis, makes a box that touches one end of the picture reach beyond it, to the length `wanted`.
void reachBeyond(float& centre, float& length, float wanted, int end) {
  const float reach = 0.6F * length;
  const int outward = (centre + reach > static_cast<float>(end) ? 1 : 0) - (centre - reach < 0 ? 1 : 0);
  if (outward == 0 || length >= wanted) return;
  centre += static_cast<float>(outward) * (wanted - length) / 2;
  length = wanted;
}

/// The network ends a face's box where the picture ends, and an oval in that box would leave the face's
/// widest part showing.
Rect wholeFace(Candidate face, int degrees, const Rect& picture) {
  const float shape = degrees % 180 == 0 ? kFaceShape : degrees % 90 == 0 ? 1 / kFaceShape : 1;
  reachBeyond(face.centre.x, face.width, face.height * shape, picture.width);
  reachBeyond(face.centre.y, face.height, face.width / shape, picture.height);
  return rectOf(face);
}

}  // namespace

double faceMargin(const Rect& face) {
  // A box is off by a few pixels at any size.
  constexpr double kPixels = 3;
  return std::min(std::round(12 + 100 * kPixels / std::sqrt(areaOf(face))), 60.0) / 100;
}

std::vector<Box> faceBoxes(const std::vector<Verdict>& verdicts, const Rect& whole,
                           const FindSettings& settings) {
  RectIndex taken(whole);
  std::vector<Box> faces;
  for (const Verdict& verdict : verdicts) {
    const Candidate& thing = verdict.box;
    if (thing.score < settings.threshold.value_or(kFaceThreshold)) break;
    const Rect seen = rectOf(thing);
    if (intersection(seen, whole).width == 0 || sideOf(thing) < static_cast<float>(settings.minSide))
      continue;
    const auto isSame = [&](const Rect& better) {
      return overlapOf(seen, better) > 0.5 || (!verdict.firm && repeats(seen, better));
    };
    if (taken.find(seen, isSame)) continue;
    taken.add(seen);
    const Rect rect = wholeFace(thing, verdict.manner.degrees, whole);
    faces.push_back({rect, "face", thing.score, 0, settings.margin.value_or(faceMargin(rect)), Shape::Oval});
  }
  return faces;
}

}  // namespace chaoscrypt::detect
