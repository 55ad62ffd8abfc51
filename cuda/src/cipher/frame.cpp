#include "cipher/frame.hpp"

#include <algorithm>
#include <cstring>

#include "chaoscrypt/decryptor.hpp"

namespace chaoscrypt::cuda {
namespace {

std::size_t indexBytes(const Region& region) {
  return region.slabs().size() * sizeof(Slab) + region.spans().size() * sizeof(Span);
}

/// Whether the planes are views of the image itself.
bool liesInImage(const Plan& plan) {
  return plan.region.spans().size() == 1 && !plan.alphaOmitted;
}

}  // namespace

Frame::Frame(std::shared_ptr<DeviceState> device, const Plan& plan, const Tuning& tuning, bool overPcie,
             Stream stream)
    : device_(std::move(device)),
      tuning_(tuning),
      overPcie_(overPcie),
      stream_(stream),
      bands_(plan.imageBands),
      workspace_(device_->takeWorkspace(bands_ * (kTagBytes + 1) + 1 + indexBytes(plan.region))) {}

Frame::~Frame() {
  // After a failure halfway, no event marks the end of what was queued.
  if (!queued_) ignore(cudaStreamSynchronize(stream_));
  device_->returnWorkspace(std::move(workspace_));
}

void Frame::queueSeal(const Plan& plan, ConstImageView source, ImageView cipher) {
  const bool inPlace = source.data == cipher.data;
  const MemoryPool::Loan index = uploadRegion(plan.region);
  if (!plan.region.empty()) {
    const Pixels from = pixels(plan, source, inPlace || !liesInImage(plan));
    const Pixels to = pixels(plan, cipher, !liesInImage(plan));
    if (from.packed) launchRegion(move(plan, RegionMove::Pack, from), stream_);
    queuePlanes(Direction::Seal, plan, from, to);
    if (to.packed) launchRegion(move(plan, RegionMove::Unpack, to), stream_);
  }
  if (!inPlace) queueUncovered(plan, source, cipher);
  queueEnd();
}

void Frame::queueOpen(const Plan& plan, const Envelope& envelope, ConstImageView cipher, ImageView restored) {
  std::copy_n(envelope.tags.begin(), bands_ * kTagBytes, tags());
  std::memset(failures(), 0, bands_ + 1);
  Verdict& verdict = workspace_->verdict;
  if (verdict.mark == 0)
    check(cudaMemsetAsync(verdict.word, 0, sizeof *verdict.word, stream_), "clearing memory");
  ++verdict.mark;

  const bool inPlace = cipher.data == restored.data;
  const MemoryPool::Loan index = uploadRegion(plan.region);
  if (!plan.region.empty()) {
    const Pixels from = pixels(plan, cipher, !liesInImage(plan));
    const Pixels to = pixels(plan, restored, inPlace || !liesInImage(plan));
    if (from.packed) {
      RegionLaunch pack = move(plan, RegionMove::Pack, from);
      pack.job.verdict = verdict;
      pack.job.irregular = failures() + bands_;
      launchRegion(pack, stream_);
    }
    queuePlanes(Direction::Open, plan, from, to);

    RegionLaunch settle = move(plan, to.packed ? RegionMove::Unpack : RegionMove::Nothing, to);
    settle.job.verdict = verdict;
    settle.job.moveAfterFailure = inPlace ? RegionMove::Nothing : RegionMove::ZeroCovered;
    // Where only a failure gives it work, a few blocks keep the usual case short.
    if (!to.packed)
      settle.launch.grid.y =
          std::min(settle.launch.grid.y, 1 + device_->limits().multiprocessors / settle.launch.grid.x);
    launchRegion(settle, stream_);
  }
  if (!inPlace) queueUncovered(plan, cipher, restored);
  queueEnd();
}

void Frame::finishSeal(Envelope& envelope) {
  workspace_->finished.wait();
  std::copy_n(tags(), bands_ * kTagBytes, envelope.tags.begin());
}

void Frame::finishOpen() {
  workspace_->finished.wait();
  const auto failed = static_cast<std::size_t>(std::count(failures(), failures() + bands_, 1));
  if (failed > 0 || failures()[bands_] != 0) throw damagedBands(failed, bands_);
}

MemoryPool::Loan Frame::uploadRegion(const Region& region) {
  if (region.spans().size() <= 1) return {};
  std::uint8_t* const staged = failures() + bands_ + 1;
  const std::size_t slabBytes = region.slabs().size() * sizeof(Slab);
  std::memcpy(staged, region.slabs().data(), slabBytes);
  std::memcpy(staged + slabBytes, region.spans().data(), indexBytes(region) - slabBytes);
  MemoryPool::Loan memory = device_->pool().borrow(indexBytes(region), stream_);
  check(cudaMemcpyAsync(memory.get(), staged, indexBytes(region), cudaMemcpyHostToDevice, stream_),
        "copying the region");
  index_ = {reinterpret_cast<const Slab*>(memory.get()),
            reinterpret_cast<const Span*>(memory.get() + slabBytes), region.index().slabCount};
  return memory;
}

Frame::Pixels Frame::pixels(const Plan& plan, ConstImageView image, bool packed) const {
  if (!packed) return {image, {}};
  return {image, device_->pool().borrow(plan.region.pixelCount() * plan.cipherBytes(), stream_)};
}

RegionLaunch Frame::move(const Plan& plan, RegionMove what, const Pixels& pixels) const {
  RegionLaunch region = regionJob(plan, what, pixels.image, index_, device_->limits(), tuning_.regionBlock);
  region.job.other = pixels.packed.get();
  return region;
}

void Frame::queuePlanes(Direction direction, const Plan& plan, const Pixels& from, const Pixels& to) {
  for (const Plane& plane : plan.planes) {
    const auto rows = [&](const Pixels& side) {
      return side.packed ? PlaneRows::packed(plane, side.packed.get())
                         : PlaneRows::inImage(plan, plane, side.image);
    };
    const std::uint32_t elementBytes = rows(direction == Direction::Seal ? from : to).elementBytes(plane);
    workspace_->tables.push_back(device_->tables(plane, elementBytes, stream_));

    // With every band at once, all would read and then all would write. A few at a time keep both directions
    // busy.
    const std::uint32_t blocks =
        std::min(plane.bandCount(), overPcie_ ? 2 * device_->limits().multiprocessors : UINT32_MAX);
    const Shape block = tuning_.bandBlock.value_or(
        planBandBlock(plane.rowBytes(), plane.bandRows(), blocks, device_->limits()));
    BandJob job = bandJob(plan, plane, rows(from), rows(to), block);
    job.sortedRows = workspace_->tables.back()->sortedRows();
    job.table = workspace_->tables.back()->places();
    job.tags = reinterpret_cast<Unit*>(tags());
    job.failedBands = failures();
    job.verdict = workspace_->verdict;
    launchBands(direction, job, blocks, elementBytes, stream_);
    wipe(&job, sizeof job);
  }
}

void Frame::queueUncovered(const Plan& plan, ConstImageView from, ImageView to) const {
  if (plan.region.isWhole()) return;
  RegionLaunch copy = move(plan, RegionMove::CopyUncovered, {to, {}});
  copy.job.other = const_cast<std::uint8_t*>(from.data);
  copy.job.otherPitch = from.stride;
  launchRegion(copy, stream_);
}

void Frame::queueEnd() {
  workspace_->finished.record(stream_);
  queued_ = true;
}

}  // namespace chaoscrypt::cuda
