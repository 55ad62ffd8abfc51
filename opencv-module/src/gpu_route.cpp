#include "gpu_route.hpp"

#include "chaoscrypt/carrier.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/robust.hpp"

namespace cv::chaoscrypt {
namespace {

namespace gpu = engine::cuda;
using engine::ConstImageView;
using engine::Image;
using engine::ImageInfo;
using engine::ImageView;

Image hostCopy(ConstImageView view) {
  Image image(view.info);
  gpu::copyAndWait(view, image.view());
  return image;
}

struct DeviceImage {
  explicit DeviceImage(const ImageInfo& info)
      : memory(gpu::allocateDevice(info.rowBytes() * info.height)),
        view{info, memory.get(), info.rowBytes()} {}

  gpu::Memory memory;
  ImageView view;
};

std::optional<engine::Trailer> peek(ConstImageView image) {
  const int rows = engine::trailerRows(image.info);
  return engine::peekTrailer(hostCopy(image.rows(image.info.height - rows, rows)).view(), image.info.height);
}

}  // namespace

gpu::Backend& GpuRoute::backend() const {
  const std::lock_guard<std::mutex> lock(mutex_);
  if (!backend_) backend_ = gpu::Backend::create();
  return *backend_;
}

/// Only an image whose corners show a footer is fetched whole.
int GpuRoute::layersOf(Place image) const {
  if (!image.onDevice) return engine::countLayers(image.view);
  const engine::CornerSketch corners(image.view.info);
  {
    const std::lock_guard<std::mutex> lock(sketchMutex_);
    const std::size_t bytes = corners.info.rowBytes() * corners.info.height;
    if (bytes > sketchBytes_) {
      sketch_ = gpu::allocatePinned(bytes);
      sketchBytes_ = bytes;
    }
    const ImageView sketch{corners.info, sketch_.get(), corners.info.rowBytes()};
    for (const auto& [from, x, y] : corners.pieces) {
      const ImageInfo piece{from.width, from.height, sketch.info.format};
      gpu::copyAsync({piece, image.view.at(from.x, from.y), image.view.stride},
                     {piece, sketch.at(x, y), sketch.stride}, nullptr);
    }
    gpu::synchronize(nullptr);
    if (!engine::CornerSketch::showsFooter(sketch)) return 0;
  }
  return engine::countLayers(hostCopy(image.view).view());
}

/// Calls `run(from, to)` with memory that kernels reach. They read and write page-locked memory directly,
/// which overlaps both transfers with the work; other host memory is copied.
template <class Run>
void GpuRoute::stage(Place from, ImageView to, bool toDevice, Run&& run) const {
  gpu::requireDevice();
  std::optional<DeviceImage> input;
  std::optional<DeviceImage> output;
  if (!from.onDevice && !gpu::isPinned(from.view))
    gpu::copyAsync(from.view, input.emplace(from.view.info).view, nullptr);
  if ((!toDevice && !gpu::isPinned(to)) || engine::overlap(from.view, to) == engine::Overlap::Partial)
    output.emplace(to.info);
  run(input ? input->view : from.view, output ? output->view : to);
  if (output) gpu::copyAndWait(output->view, to);
}

void GpuRoute::seal(engine::Sealing& sealing, const Source& source, ImageView cipher) const {
  stage({source.view(), source.onDevice()}, cipher, source.onDevice(),
        [&](ConstImageView from, ImageView to) {
          backend().seal(sealing.plan, from, to, nullptr)->finishSeal(sealing.envelope);
        });
}

engine::Envelope GpuRoute::encryptDetached(const engine::Encryptor& encryptor, const Source& source,
                                           ImageView cipher, const engine::EncryptOptions& options) const {
  engine::Sealing sealing = encryptor.begin(source.view().info, options);
  seal(sealing, source, cipher);
  return std::move(sealing.envelope);
}

void GpuRoute::encrypt(const engine::Encryptor& encryptor, const Source& source, Target& target,
                       const engine::EncryptOptions& options) const {
  const ImageInfo& info = source.view().info;
  engine::Sealing sealing = encryptor.begin(info, options);
  const engine::Trailer trailer = engine::planFooter(sealing.plan, sealing.envelope, options.footerRows,
                                                     layersOf({source.view(), source.onDevice()}));
  const ImageView cipher = target.allocate(trailer.cipherInfo());
  // Taken first, so that no shortage can strike once the source may be overwritten.
  Image onHost(trailer.holdsDetachedForm() ? ImageInfo{info.width, trailer.footerRows, info.format}
                                           : cipher.info);
  seal(sealing, source, cipher.rows(0, info.height));

  if (trailer.holdsDetachedForm()) {
    engine::drawFooter(sealing.envelope, trailer, onHost.view());
    gpu::copyAndWait(onHost.view(), cipher.rows(info.height, trailer.footerRows));
  } else {
    gpu::copyAndWait(cipher.rows(0, info.height), onHost.view().rows(0, info.height));
    engine::embed(sealing.plan, sealing.envelope, trailer, onHost.view(), options.cpu);
    gpu::copyAndWait(onHost.view(), cipher);
  }
}

engine::DecryptReport GpuRoute::decryptDetached(const engine::Decryptor& decryptor, Source& source,
                                                const engine::Envelope& envelope, Target& target,
                                                const engine::DecryptOptions& options) const {
  const ImageInfo& info = source.view().info;
  if (options.recovery != engine::Recovery::Refuse) {
    Image restored(info);
    engine::DecryptReport report =
        decryptor.decryptDetached(source.onHost(), envelope, restored.view(), options);
    target.fill(restored.view());
    return report;
  }
  const engine::Plan plan = decryptor.open(envelope, info, options);
  engine::DecryptReport report = engine::startReport(plan, envelope, options);
  stage({source.view(), source.onDevice()}, target.allocate(info), source.onDevice(),
        [&](ConstImageView from, ImageView to) {
          backend().open(plan, envelope, from, to, nullptr)->finishOpen();
        });
  return report;
}

engine::DecryptReport GpuRoute::openPicture(const engine::Plan& plan, const engine::Envelope& envelope,
                                            Place picture, const Source& source, Target& target,
                                            const engine::DecryptOptions& options) const {
  engine::DecryptReport report = engine::startReport(plan, envelope, options);
  ImageInfo info = plan.image;
  info.format = info.format.withBlueFirst(source.view().info.format.isBgr());
  const ImageView restored = target.allocate(info);
  stage(picture, restored, source.onDevice(), [&](ConstImageView from, ImageView to) {
    backend().open(plan, envelope, from, to, nullptr)->finishOpen();
    if (info.format != plan.image.format) gpu::swapRedAndBlueAsync(to, nullptr);
  });
  report.layersLeft = layersOf({restored, source.onDevice()});
  return report;
}

engine::DecryptReport GpuRoute::decrypt(const engine::Decryptor& decryptor, Source& source, Target& target,
                                        const engine::DecryptOptions& options) const {
  const auto onHost = [&] {
    engine::Decrypted restored = decryptor.decrypt(source.onHost(), options);
    target.fill(restored.image.view());
    return std::move(restored.report);
  };
  if (options.recovery != engine::Recovery::Refuse) return onHost();
  const ConstImageView cipher = source.view();
  if (const auto trailer = peek(cipher); trailer && trailer->holdsDetachedForm()) {
    const int height = trailer->image.height;
    const engine::Envelope envelope =
        engine::readEnvelope(hostCopy(cipher.rows(height, trailer->footerRows)).view(), *trailer);
    const engine::Plan plan = decryptor.open(envelope, trailer->image, options);
    engine::requireAgreement(*trailer, plan);
    return openPicture(plan, envelope, {cipher.rows(0, height), source.onDevice()}, source, target, options);
  }
  if (engine::isRobust(source.onHost())) return onHost();
  const engine::Carrier carrier = engine::Carrier::find(source.onHost(), options.cpu);
  const engine::Plan plan = decryptor.open(carrier.envelope(), carrier.trailer().image, options);
  carrier.requireExact();
  const Image detached = carrier.detach(plan, options.cpu);
  return openPicture(plan, carrier.envelope(), {detached.view(), false}, source, target, options);
}

}  // namespace cv::chaoscrypt
