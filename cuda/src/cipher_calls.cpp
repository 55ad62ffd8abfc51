#include "chaoscrypt/cuda/cipher_calls.hpp"

#include <utility>

#include "chaoscrypt/cuda/paint.hpp"

namespace chaoscrypt::cuda {
namespace {

struct DeviceImage {
  explicit DeviceImage(const ImageInfo& info)
      : memory(allocateDevice(info.rowBytes() * info.height)), view{info, memory.get(), info.rowBytes()} {}

  Memory memory;
  ImageView view;
};

/// Calls `run(from, to)` with memory that kernels reach. They read and write page-locked memory directly,
/// which overlaps both transfers with the work; other host memory is copied.
template <class Run>
void stage(const Placed& from, ImageView to, bool toDevice, Run&& run) {
  requireDevice();
  std::optional<DeviceImage> input;
  std::optional<DeviceImage> output;
  if (!from.place.onDevice && !isPinned(from.view))
    copyAsync(from.view, input.emplace(from.view.info).view, from.place.stream);
  if ((!toDevice && !isPinned(to)) || overlap(from.view, to) == Overlap::Partial) output.emplace(to.info);
  run(input ? input->view : from.view, output ? output->view : to);
  if (output) copyAndWait(output->view, to, from.place.stream);
}

void refuseSalvage(const DecryptOptions& options) {
  if (options.recovery == Recovery::Refuse) return;
  throw Error(ErrorCode::BadArgument,
              "salvage cannot run on a stream, or in a batch on the GPU. Use decryptDetached, or download "
              "the image.");
}

void finishEach(Job& job, std::vector<Opened>& results) {
  for (std::size_t i = 0; i < results.size(); ++i) {
    try {
      job.finishOpen(i);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::Damaged) throw;
      results[i] = {error, {}};
    }
  }
}

}  // namespace

Backend& CipherCalls::backend() const {
  const std::lock_guard<std::mutex> lock(mutex_);
  if (!backend_) backend_ = Backend::create();
  return *backend_;
}

bool CipherCalls::lookAt(const Placed& image, const CornerSketch& corners,
                         bool (*look)(ConstImageView)) const {
  const std::lock_guard<std::mutex> lock(sketchMutex_);
  const std::size_t bytes = corners.info.rowBytes() * corners.info.height;
  if (bytes > sketchBytes_) {
    sketch_ = allocatePinned(bytes);
    sketchBytes_ = bytes;
  }
  const ImageView sketch{corners.info, sketch_.get(), corners.info.rowBytes()};
  for (const auto& [from, x, y] : corners.pieces) {
    const ImageInfo piece{from.width, from.height, sketch.info.format};
    copyAsync({piece, image.view.at(from.x, from.y), image.view.stride},
              {piece, sketch.at(x, y), sketch.stride}, image.place.stream);
  }
  synchronize(image.place.stream);
  return look(sketch);
}

void CipherCalls::seal(Sealing& sealing, const Placed& source, ImageView cipher) const {
  stage(source, cipher, source.place.onDevice, [&](ConstImageView from, ImageView to) {
    backend().seal(sealing.plan, from, to, source.place.stream)->finishSeal(sealing.envelope);
  });
}

void CipherCalls::open(const Plan& plan, const Envelope& envelope, const Placed& cipher, ImageView restored,
                       Place place) const {
  stage(cipher, restored, place.onDevice, [&](ConstImageView from, ImageView to) {
    backend().open(plan, envelope, from, to, place.stream)->finishOpen();
    if (restored.info.format == plan.image.format) return;
    swapRedAndBlueAsync(to, place.stream);
    synchronize(place.stream);
  });
}

void CipherCalls::paint(ImageView image, const Region& region, const PaintOptions& options,
                        Place place) const {
  paintAsync(image, region, options, place.stream);
  synchronize(place.stream);
}

std::shared_ptr<Pending<Envelope>> CipherCalls::encryptAsync(const Sealer& sealer, ConstImageView source,
                                                             const ImageAllocator& allocate, Stream stream,
                                                             const EncryptOptions& options) const {
  requireNoCapture(stream);
  Sealing sealing = sealer.begin(source.info, options);
  auto job = backend().seal(sealing.plan, source, allocate(source.info), stream);
  return std::make_shared<Pending<Envelope>>(
      std::move(job), std::move(sealing.envelope),
      [](Job& done, Envelope& envelope) { done.finishSeal(envelope); });
}

std::shared_ptr<Pending<DecryptReport>> CipherCalls::decryptAsync(const Opener& opener, ConstImageView cipher,
                                                                  const Envelope& envelope,
                                                                  const ImageAllocator& allocate,
                                                                  Stream stream,
                                                                  const DecryptOptions& options) const {
  refuseSalvage(options);
  requireNoCapture(stream);
  const Plan plan = opener.open(envelope, cipher.info, options);
  DecryptReport report = startReport(plan, envelope, options);
  auto job = backend().open(plan, envelope, cipher, allocate(cipher.info), stream);
  return std::make_shared<Pending<DecryptReport>>(std::move(job), std::move(report),
                                                  [](Job& done, DecryptReport&) { done.finishOpen(); });
}

std::shared_ptr<Later<std::vector<Envelope>>> CipherCalls::encryptBatch(const Sealer& sealer,
                                                                        const std::vector<SealTask>& tasks,
                                                                        Stream stream, int threads) const {
  requireNoCapture(stream);
  std::vector<Sealing> sealings = beginBatch(sealer, tasks, threads);
  std::vector<Task> work;
  std::vector<Envelope> envelopes;
  work.reserve(tasks.size());
  envelopes.reserve(tasks.size());
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    work.push_back({&sealings[i].plan, tasks[i].source, tasks[i].cipher});
    envelopes.push_back(std::move(sealings[i].envelope));
  }
  auto job = backend().run(Direction::Seal, work, stream);
  // The calling thread sets the pace, so the others free what they have made.
  forEachHeader(tasks.size(), threads, [&](std::size_t i) { sealings[i] = {}; });
  return std::make_shared<Pending<std::vector<Envelope>>>(std::move(job), std::move(envelopes),
                                                          [](Job& done, std::vector<Envelope>& all) {
                                                            for (std::size_t i = 0; i < all.size(); ++i)
                                                              done.finishSeal(all[i], i);
                                                          });
}

std::shared_ptr<Later<std::vector<Opened>>> CipherCalls::decryptBatch(const Opener& opener,
                                                                      const std::vector<OpenTask>& tasks,
                                                                      Stream stream, int threads) const {
  for (const OpenTask& task : tasks) refuseSalvage(task.options);
  requireNoCapture(stream);
  Openings openings = openBatch(opener, tasks, threads);
  std::vector<Task> work;
  work.reserve(tasks.size());
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    work.push_back({openings.results[i].error ? nullptr : &openings.plans[i], tasks[i].cipher,
                    tasks[i].restored, tasks[i].envelope});
  }
  auto job = backend().run(Direction::Open, work, stream);
  forEachHeader(tasks.size(), threads, [&](std::size_t i) { openings.plans[i] = {}; });
  return std::make_shared<Pending<std::vector<Opened>>>(std::move(job), std::move(openings.results),
                                                        finishEach);
}

}  // namespace chaoscrypt::cuda
