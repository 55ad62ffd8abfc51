// Makes level 0 of a scene, from pixels that lie anywhere.
#pragma once

#include "faces/layout.hpp"
#include "runtime/event.hpp"

namespace chaoscrypt::cuda::faces {

class Intake {
 public:
  static constexpr std::size_t kStageBytes = 1 << 20;
  static constexpr std::size_t kPinnedBytes = 2 * kStageBytes;
  /// Enough for two rows of any kind of scene.
  static std::size_t leastBandBytes(int width) { return 8 * (static_cast<std::size_t>(width) + 1); }

  /// What does not lie on the current device goes there in bands, through `band`. `pinned` has kPinnedBytes.
  Intake(std::uint8_t* band, std::size_t bandBytes, std::uint8_t* pinned, Stream stream)
      : band_(band), bandBytes_(bandBytes), pinned_(pinned), stream_(stream) {}

  void queue(const detect::Scene& scene, Pixel* to);

 private:
  /// Queues a copy to `next`, which it moves on.
  ConstImageView uploaded(ConstImageView rows, std::uint8_t*& next);
  void copyThroughStages(ConstImageView from, ImageView to);

  std::uint8_t* band_;
  std::size_t bandBytes_;
  std::uint8_t* pinned_;
  Stream stream_;
  Event sent_[2];
  int turn_ = 0;
};

}  // namespace chaoscrypt::cuda::faces
