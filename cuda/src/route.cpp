#include "chaoscrypt/cuda/route.hpp"

#include <utility>

#include "chaoscrypt/carrier.hpp"
#include "chaoscrypt/inspect.hpp"

namespace chaoscrypt::cuda {
namespace {

Image hostCopy(ConstImageView view, Stream stream) {
  Image image(view.info);
  copyAndWait(view, image.view(), stream);
  return image;
}

struct DeviceImage {
  explicit DeviceImage(const ImageInfo& info)
      : memory(allocateDevice(info.rowBytes() * info.height)), view{info, memory.get(), info.rowBytes()} {}

  Memory memory;
  ImageView view;
};

std::optional<Trailer> peek(ConstImageView image, Stream stream) {
  const int rows = trailerRows(image.info);
  return peekTrailer(hostCopy(image.rows(image.info.height - rows, rows), stream).view(), image.info.height);
}

/// Calls `run(from, to)` with memory that kernels reach. They read and write page-locked memory directly,
/// which overlaps both transfers with the work; other host memory is copied.
template <class Run>
void stage(Placed from, ImageView to, bool toDevice, Run&& run) {
  requireDevice();
  std::optional<DeviceImage> input;
  std::optional<DeviceImage> output;
  if (!from.onDevice && !isPinned(from.view))
    copyAsync(from.view, input.emplace(from.view.info).view, from.stream);
  if ((!toDevice && !isPinned(to)) || overlap(from.view, to) == Overlap::Partial) output.emplace(to.info);
  run(input ? input->view : from.view, output ? output->view : to);
  if (output) copyAndWait(output->view, to, from.stream);
}

/// Puts a result of the host's where its source lies.
void deliver(ConstImageView result, const ImageAllocator& allocate, Placed source) {
  const ImageView to = allocate(result.info);
  source.onDevice ? copyAndWait(result, to, source.stream) : copyImage(result, to);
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

ConstImageView Placed::onHost(Image& keeper) const {
  if (onDevice && keeper.empty()) keeper = hostCopy(view, stream);
  return onDevice ? std::as_const(keeper).view() : view;
}

Backend& Route::backend() const {
  const std::lock_guard<std::mutex> lock(mutex_);
  if (!backend_) backend_ = Backend::create();
  return *backend_;
}

/// Only an image whose corners show a footer is fetched whole.
int Route::layersOf(Placed image) const {
  if (!image.onDevice) return countLayers(image.view);
  const CornerSketch corners(image.view.info);
  {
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
                {piece, sketch.at(x, y), sketch.stride}, image.stream);
    }
    synchronize(image.stream);
    if (!CornerSketch::showsFooter(sketch)) return 0;
  }
  return countLayers(hostCopy(image.view, image.stream).view());
}

void Route::seal(Sealing& sealing, Placed source, ImageView cipher) const {
  stage(source, cipher, source.onDevice, [&](ConstImageView from, ImageView to) {
    backend().seal(sealing.plan, from, to, source.stream)->finishSeal(sealing.envelope);
  });
}

Envelope Route::encryptDetached(const Sealer& sealer, Placed source, const ImageAllocator& allocate,
                                const EncryptOptions& options) const {
  Sealing sealing = sealer.begin(source.view.info, options);
  seal(sealing, source, allocate(source.view.info));
  return std::move(sealing.envelope);
}

void Route::encrypt(const Encryptor& encryptor, Placed source, const ImageAllocator& allocate,
                    const EncryptOptions& options) const {
  if (Image copy; options.form != Form::Exact)
    return deliver(encryptor.encrypt(source.onHost(copy), options).view(), allocate, source);
  const ImageInfo& info = source.view.info;
  Sealing sealing = encryptor.begin(info, options);
  const Trailer trailer = planFooter(sealing.plan, sealing.envelope, options.footerRows, layersOf(source));
  const ImageView cipher = allocate(trailer.cipherInfo());
  // Taken first, so that no shortage can strike once the source may be overwritten.
  Image onHost(trailer.holdsDetachedForm() ? ImageInfo{info.width, trailer.footerRows, info.format}
                                           : cipher.info);
  seal(sealing, source, cipher.rows(0, info.height));

  if (trailer.holdsDetachedForm()) {
    drawFooter(sealing.envelope, trailer, onHost.view());
    copyAndWait(onHost.view(), cipher.rows(info.height, trailer.footerRows), source.stream);
  } else {
    copyAndWait(cipher.rows(0, info.height), onHost.view().rows(0, info.height), source.stream);
    embed(sealing.plan, sealing.envelope, trailer, onHost.view(), options.cpu);
    copyAndWait(onHost.view(), cipher, source.stream);
  }
}

DecryptReport Route::decryptDetached(const Opener& opener, Placed cipher, const Envelope& envelope,
                                     const ImageAllocator& allocate, const DecryptOptions& options) const {
  const ImageInfo& info = cipher.view.info;
  if (Image copy; options.recovery != Recovery::Refuse) {
    Image restored(info);
    DecryptReport report = opener.decryptDetached(cipher.onHost(copy), envelope, restored.view(), options);
    deliver(restored.view(), allocate, cipher);
    return report;
  }
  const Plan plan = opener.open(envelope, info, options);
  DecryptReport report = startReport(plan, envelope, options);
  stage(cipher, allocate(info), cipher.onDevice, [&](ConstImageView from, ImageView to) {
    backend().open(plan, envelope, from, to, cipher.stream)->finishOpen();
  });
  return report;
}

/// `picture` is the detached form of `cipher`, in the writer's order of colours.
DecryptReport Route::open(const Plan& plan, const Envelope& envelope, Placed picture, Placed cipher,
                          const ImageAllocator& allocate, const DecryptOptions& options) const {
  DecryptReport report = startReport(plan, envelope, options);
  ImageInfo info = plan.image;
  info.format = info.format.withBlueFirst(cipher.view.info.format.isBgr());
  const ImageView restored = allocate(info);
  stage(picture, restored, cipher.onDevice, [&](ConstImageView from, ImageView to) {
    backend().open(plan, envelope, from, to, cipher.stream)->finishOpen();
    if (info.format != plan.image.format) swapRedAndBlueAsync(to, cipher.stream);
  });
  report.layersLeft = layersOf({restored, cipher.onDevice, cipher.stream});
  return report;
}

DecryptReport Route::decrypt(const Decryptor& decryptor, Placed cipher, const ImageAllocator& allocate,
                             const DecryptOptions& options) const {
  const bool strict = options.recovery == Recovery::Refuse;
  if (const auto trailer = strict ? peek(cipher.view, cipher.stream) : std::nullopt;
      trailer && trailer->holdsDetachedForm()) {
    const int height = trailer->image.height;
    const Envelope envelope =
        readEnvelope(hostCopy(cipher.view.rows(height, trailer->footerRows), cipher.stream).view(), *trailer);
    const Plan plan = decryptor.open(envelope, trailer->image, options);
    requireAgreement(*trailer, plan);
    return open(plan, envelope, {cipher.view.rows(0, height), cipher.onDevice, cipher.stream}, cipher,
                allocate, options);
  }
  Image copy;
  const ConstImageView onHost = cipher.onHost(copy);
  if (!strict || formOf(onHost) != Form::Exact) {
    Decrypted restored = decryptor.decrypt(onHost, options);
    deliver(restored.image.view(), allocate, cipher);
    return std::move(restored.report);
  }
  const Carrier carrier = Carrier::find(onHost, options.cpu);
  const Plan plan = decryptor.open(carrier.envelope(), carrier.trailer().image, options);
  carrier.requireExact();
  const Image detached = carrier.detach(plan, options.cpu);
  return open(plan, carrier.envelope(), {detached.view(), false, cipher.stream}, cipher, allocate, options);
}

std::shared_ptr<Pending<Envelope>> Route::encryptAsync(const Sealer& sealer, ConstImageView source,
                                                       const ImageAllocator& allocate, Stream stream,
                                                       const EncryptOptions& options) const {
  requireNoCapture(stream);
  Sealing sealing = sealer.begin(source.info, options);
  auto job = backend().seal(sealing.plan, source, allocate(source.info), stream);
  return std::make_shared<Pending<Envelope>>(
      std::move(job), std::move(sealing.envelope),
      [](Job& done, Envelope& envelope) { done.finishSeal(envelope); });
}

std::shared_ptr<Pending<DecryptReport>> Route::decryptAsync(const Opener& opener, ConstImageView cipher,
                                                            const Envelope& envelope,
                                                            const ImageAllocator& allocate, Stream stream,
                                                            const DecryptOptions& options) const {
  refuseSalvage(options);
  requireNoCapture(stream);
  const Plan plan = opener.open(envelope, cipher.info, options);
  DecryptReport report = startReport(plan, envelope, options);
  auto job = backend().open(plan, envelope, cipher, allocate(cipher.info), stream);
  return std::make_shared<Pending<DecryptReport>>(std::move(job), std::move(report),
                                                  [](Job& done, DecryptReport&) { done.finishOpen(); });
}

std::shared_ptr<Pending<std::vector<Envelope>>> Route::encryptBatchAsync(const Sealer& sealer,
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
  return std::make_shared<Pending<std::vector<Envelope>>>(backend().run(Direction::Seal, work, stream),
                                                          std::move(envelopes),
                                                          [](Job& done, std::vector<Envelope>& all) {
                                                            for (std::size_t i = 0; i < all.size(); ++i)
                                                              done.finishSeal(all[i], i);
                                                          });
}

std::shared_ptr<Pending<std::vector<Opened>>> Route::decryptBatchAsync(const Opener& opener,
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
  return std::make_shared<Pending<std::vector<Opened>>>(backend().run(Direction::Open, work, stream),
                                                        std::move(openings.results), finishEach);
}

}  // namespace chaoscrypt::cuda
