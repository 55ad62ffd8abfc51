#pragma once

#include "chaoscrypt/cuda/backend.hpp"
#include "cipher/device_state.hpp"
#include "cipher/launches.hpp"

namespace chaoscrypt::cuda {

/// The Job: queues one image's kernels, and reads their results.
class Frame final : public Job {
 public:
  Frame(std::shared_ptr<DeviceState> device, const Plan& plan, const Tuning& tuning, bool overPcie,
        Stream stream);
  ~Frame() override;

  void queueSeal(const Plan& plan, ConstImageView source, ImageView cipher);
  void queueOpen(const Plan& plan, const Envelope& envelope, ConstImageView cipher, ImageView restored);

  bool done() const override { return workspace_->finished.passed(); }
  void finishSeal(Envelope& envelope) override;
  void finishOpen() override;

 private:
  /// An image's covered pixels: where they lie, or packed.
  struct Pixels {
    ConstImageView image;
    MemoryPool::Loan packed;
  };

  // The workspace holds the tags, then a byte for each band that failed and one for stray alpha, then the
  // region.
  std::uint8_t* tags() const { return workspace_->pinned.get(); }
  std::uint8_t* failures() const { return tags() + bands_ * kTagBytes; }

  MemoryPool::Loan uploadRegion(const Region& region);
  Pixels pixels(const Plan& plan, ConstImageView image, bool packed) const;
  RegionLaunch move(const Plan& plan, RegionMove what, const Pixels& pixels) const;
  void queuePlanes(Direction direction, const Plan& plan, const Pixels& from, const Pixels& to);
  void queueUncovered(const Plan& plan, ConstImageView from, ImageView to) const;
  void queueEnd();

  std::shared_ptr<DeviceState> device_;
  Tuning tuning_;
  bool overPcie_;  // An image lies in page-locked host memory.
  Stream stream_;
  std::size_t bands_;
  std::unique_ptr<Workspace> workspace_;
  RegionIndex index_{};
  bool queued_ = false;
};

}  // namespace chaoscrypt::cuda
