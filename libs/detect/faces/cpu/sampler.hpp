// Makes the levels of a picture, and the rows of a view from them.
#pragma once

#include "detect/faces/backend.hpp"
#include "detect/faces/cpu/kernels.hpp"

namespace chaoscrypt::detect::cpu {

/// The next level.
Image halved(ConstImageView level);

/// For `width` columns of a view from `left`, which may reach into its padding.
class Sampler {
 public:
  Sampler(const Kernels& kernels, ConstImageView level, const View& view, int left, int width);

  /// Writes the colours of a row, and may overwrite one float more.
  void fill(int y, float* to);

 private:
  /// A place between two pixels of the level.
  struct Tap {
    int first;
    int second;
    float share;  ///< Of the second.
  };
  static Tap tapAt(float place, int side);

  /// Negative outside the level.
  float columnAt(float x) const;
  void fillUpright(float y, float* to);
  void fillTurned(float y, float* to) const;

  const Kernels& kernels_;
  ConstImageView level_;
  const View& view_;
  int left_;
  int width_;
  int shown_;  ///< The columns that are no padding.
  bool isUpright_;
  bool isCopy_;

  // For an upright view, whose rows all take the same columns.
  int firstColumn_ = 0;
  std::vector<Tap> taps_;  ///< Offsets into line_, whose last pixel is black.
  std::vector<float> line_;
  std::vector<float> below_;
};

}  // namespace chaoscrypt::detect::cpu
