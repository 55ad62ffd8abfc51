#include "chaoscrypt/route.hpp"

#include <utility>

#include "chaoscrypt/carrier.hpp"

namespace chaoscrypt {
namespace {

template <class Result>
class Ready final : public Later<Result> {
 public:
  explicit Ready(Result result) : result_(std::move(result)) {}
  bool done() const override { return true; }
  Result& wait() override { return result_; }

 private:
  Result result_;
};

Image hostCopy(ConstImageView view, Place place) {
  Image image(view.info);
  place.gpu->copy(view, image.view(), place);
  return image;
}

/// Only an image whose corners show a footer is fetched whole.
int layersOf(const Placed& image) {
  if (image.place.onDevice &&
      !image.place.gpu->lookAt(image, CornerSketch(image.view.info), CornerSketch::showsFooter))
    return 0;
  Image copy;
  return countLayers(image.onHost(copy));
}

/// `picture` is the detached form of `cipher`, in the writer's order of colours.
DecryptReport openOnGpu(const Plan& plan, const Envelope& envelope, const Placed& picture,
                        const Placed& cipher, const ImageAllocator& allocate, const DecryptOptions& options) {
  DecryptReport report = startReport(plan, envelope, options);
  ImageInfo info = plan.image;
  info.format = info.format.withBlueFirst(cipher.view.info.format.isBgr());
  ImageView restored = allocate(info);
  restored.info.format = info.format;
  cipher.place.gpu->open(plan, envelope, picture, restored, cipher.place);
  report.layersLeft = layersOf({restored, cipher.place});
  return report;
}

}  // namespace

ConstImageView Placed::onHost(Image& keeper) const {
  if (place.onDevice && keeper.empty()) keeper = hostCopy(view, place);
  return place.onDevice ? std::as_const(keeper).view() : view;
}

namespace route {

void deliver(ConstImageView result, const ImageAllocator& allocate, Place place) {
  const ImageView to = allocate(result.info);
  place.onDevice ? place.gpu->copy(result, to, place) : copyImage(result, to);
}

void encrypt(const Encryptor& encryptor, const Placed& source, const ImageAllocator& allocate,
             const EncryptOptions& options) {
  const Place& place = source.place;
  const ImageInfo& info = source.view.info;
  if (place.gpu == nullptr) return encryptor.encrypt(source.view, allocate, options);
  place.gpu->require();
  // What these cover depends on pixels that only the host looks at.
  if (Image copy; options.form != Form::Exact || info.format.hasAlpha() || layersOf(source) > 0)
    return deliver(encryptor.encrypt(source.onHost(copy), options).view(), allocate, place);

  Sealing sealing = encryptor.begin(info, options);
  const Trailer trailer = planFooter(sealing.plan, sealing.envelope, options.footerRows, 0);
  const ImageView cipher = allocate(trailer.cipherInfo());
  // Taken first, so that no shortage can strike once the source may be overwritten.
  Image onHost(trailer.holdsDetachedForm() ? ImageInfo{info.width, trailer.footerRows, info.format}
                                           : cipher.info);
  place.gpu->seal(sealing, source, cipher.rows(0, info.height));
  if (trailer.holdsDetachedForm()) {
    drawFooter(sealing.envelope, trailer, onHost.view());
    place.gpu->copy(onHost.view(), cipher.rows(info.height, trailer.footerRows), place);
  } else {
    place.gpu->copy(cipher.rows(0, info.height), onHost.view().rows(0, info.height), place);
    embed(sealing.plan, sealing.envelope, trailer, onHost.view(), options.cpu);
    place.gpu->copy(onHost.view(), cipher, place);
  }
}

DecryptReport decrypt(const Decryptor& decryptor, const Placed& cipher, const ImageAllocator& allocate,
                      const DecryptOptions& options) {
  const Place& place = cipher.place;
  if (place.gpu == nullptr) return decryptor.decrypt(cipher.view, allocate, options);
  const bool strict = options.recovery == Recovery::Refuse;
  const int rows = cipher.view.info.height;
  const int last = trailerRows(cipher.view.info);
  if (const auto trailer =
          strict ? peekTrailer(hostCopy(cipher.view.rows(rows - last, last), place).view(), rows)
                 : std::nullopt;
      trailer && trailer->holdsDetachedForm()) {
    const int height = trailer->image.height;
    const Envelope envelope =
        readEnvelope(hostCopy(cipher.view.rows(height, trailer->footerRows), place).view(), *trailer);
    const Plan plan = decryptor.open(envelope, trailer->image, options);
    requireAgreement(*trailer, plan);
    return openOnGpu(plan, envelope, {cipher.view.rows(0, height), place}, cipher, allocate, options);
  }

  Image copy;
  const ConstImageView onHost = cipher.onHost(copy);
  if (!strict || formOf(onHost) != Form::Exact) {
    Decrypted restored = decryptor.decrypt(onHost, options);
    deliver(restored.image.view(), allocate, place);
    return std::move(restored.report);
  }
  const Carrier carrier = Carrier::find(onHost, options.cpu);
  const Plan plan = decryptor.open(carrier.envelope(), carrier.trailer().image, options);
  carrier.requireExact();
  const Image detached = carrier.detach(plan, options.cpu);
  return openOnGpu(plan, carrier.envelope(), {detached.view(), {place.gpu, false, place.stream}}, cipher,
                   allocate, options);
}

Envelope encryptDetached(const Sealer& sealer, const Placed& source, const ImageAllocator& allocate,
                         const EncryptOptions& options) {
  if (source.place.gpu == nullptr)
    return sealer.encryptDetached(source.view, allocate(source.view.info), options);
  Sealing sealing = sealer.begin(source.view.info, options);
  source.place.gpu->seal(sealing, source, allocate(source.view.info));
  return std::move(sealing.envelope);
}

DecryptReport decryptDetached(const Opener& opener, const Placed& cipher, const Envelope& envelope,
                              const ImageAllocator& allocate, const DecryptOptions& options) {
  const ImageInfo& info = cipher.view.info;
  if (cipher.place.gpu == nullptr)
    return opener.decryptDetached(cipher.view, envelope, allocate(info), options);
  if (Image copy; options.recovery != Recovery::Refuse) {
    Image restored(info);
    DecryptReport report = opener.decryptDetached(cipher.onHost(copy), envelope, restored.view(), options);
    deliver(restored.view(), allocate, cipher.place);
    return report;
  }
  const Plan plan = opener.open(envelope, info, options);
  DecryptReport report = startReport(plan, envelope, options);
  ImageView restored = allocate(info);
  restored.info.format = plan.image.format;  // Detached pixels come back as they lay in memory.
  cipher.place.gpu->open(plan, envelope, cipher, restored, cipher.place);
  return report;
}

std::shared_ptr<Later<std::vector<Envelope>>> encryptBatch(const Sealer& sealer,
                                                           const std::vector<SealTask>& tasks, Place place,
                                                           int threads) {
  if (place.gpu != nullptr) return place.gpu->encryptBatch(sealer, tasks, place.stream, threads);
  return std::make_shared<Ready<std::vector<Envelope>>>(chaoscrypt::encryptBatch(sealer, tasks, threads));
}

std::shared_ptr<Later<std::vector<Opened>>> decryptBatch(const Opener& opener,
                                                         const std::vector<OpenTask>& tasks, Place place,
                                                         int threads) {
  if (place.gpu != nullptr) return place.gpu->decryptBatch(opener, tasks, place.stream, threads);
  return std::make_shared<Ready<std::vector<Opened>>>(chaoscrypt::decryptBatch(opener, tasks, threads));
}

void paint(const Placed& source, ImageView painted, const Region& region, const PaintOptions& options) {
  const Overlap shared = overlap(source.view, painted);
  if (shared == Overlap::Partial)
    throw Error(ErrorCode::BadArgument, "the result must be the source, or share no memory with it.");
  if (shared == Overlap::None)
    deliver(
        source.view, [painted](const ImageInfo&) { return painted; }, source.place);
  source.place.onDevice ? source.place.gpu->paint(painted, region, options, source.place)
                        : chaoscrypt::paint(painted, region, options);
}

}  // namespace route

}  // namespace chaoscrypt
