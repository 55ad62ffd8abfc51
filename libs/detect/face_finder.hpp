// Finds faces, with the YuNet model.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "detect/box.hpp"

namespace chaoscrypt::detect {

struct FaceSettings {
  /// The least score, from 0.05 to 1. A lower one misses fewer faces, and covers more that is none.
  double threshold = 0.35;
  /// Of a face's size, on each side, from 0 to 4: the model's box leaves out hair, ears and chin.
  double margin = 0.25;
  /// Faces whose longer side has fewer pixels are left out, and the scales that only they need.
  int minSide = 0;
  /// The first scale at which the picture is searched, from 1/64 to 2; smaller ones follow. Time goes with
  /// its square. Scale 2 finds most faces from 10 pixels, 1 from 20, and 0.5 from 40.
  double maxScale = 2;
};

/// Any number of threads may use one at a time.
class FaceFinder {
 public:
  virtual ~FaceFinder() = default;
  /// In an upright picture of any format. The boxes include the margin, lie inside the picture and have the
  /// label "face"; the best comes first. Throws BadArgument for settings out of range.
  virtual std::vector<Box> find(ConstImageView picture, const FaceSettings& settings) const = 0;
};

/// Whether this build can find faces: it needs OpenCV's dnn module.
bool canFindFaces();
/// `modelPath` is usually that of findFaceModel(). Throws if the file is not a YuNet model, or unless
/// canFindFaces().
std::unique_ptr<FaceFinder> openFaceFinder(const std::string& modelPath);

}  // namespace chaoscrypt::detect
