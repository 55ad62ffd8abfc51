#include "chaoscrypt/encryptor.hpp"

#include "backend/backend.hpp"
#include "backend/permutation_cache.hpp"
#include "carrier/footer.hpp"
#include "chaoscrypt/carrier.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/region_text.hpp"
#include "cipher/layout.hpp"
#include "cipher/region_to_cover.hpp"
#include "cipher/result_memory.hpp"
#include "container/attachments.hpp"
#include "container/header.hpp"
#include "container/region_code.hpp"
#include "crypto/random.hpp"
#include "keys/schedule.hpp"
#include "region/covered.hpp"
#include "robust/stacking.hpp"

namespace chaoscrypt {

Region regionToCover(const ImageInfo& image, const EncryptOptions& options) {
  if (!options.region) return Region::whole(image.width, image.height);
  const Region& region = *options.region;
  if (region.imageWidth() != image.width || region.imageHeight() != image.height) {
    throw Error(ErrorCode::BadArgument, "the region was made for an image of " +
                                            sidesText(region.imageWidth(), region.imageHeight()) +
                                            " pixels, and this one is " + image.name() + ".");
  }
  if (region.empty() && !options.allowEmptyRegion) {
    throw Error(ErrorCode::BadArgument,
                "the region covers no pixel of the image, so nothing would be hidden.");
  }
  return region;
}

namespace {

/// The permutation reads rows that it has already written, so overlapping memory needs a copy of the source.
void sealImage(Sealing& sealing, ConstImageView source, ImageView cipher, PixelStore& to,
               const CpuOptions& cpu) {
  const Plan& plan = sealing.plan;
  const Overlap shared = overlap(source, cipher);
  Image copy;
  if (shared != Overlap::None) {
    copy = Image::copyOf(source);
    source = copy.view();
  }
  const PixelStore from(forReading(source), plan);
  try {
    sealPlanes({plan, plan.planes, from, to, cpu}, sealing.envelope.tags.data());
  } catch (...) {
    // Half an encryption, whose envelope is never returned, would lose the picture.
    if (shared == Overlap::Same) copyImage(source, cipher);
    throw;
  }
  if (shared != Overlap::Same) copyUncovered(source, cipher, plan.region, cpu.threads);
}

}  // namespace

struct Encryptor::State {
  FileKey fileKey = crypto::random<FileKey>();
  std::vector<Slot> slots;
  std::shared_ptr<PermutationCache> permutations = std::make_shared<PermutationCache>();
};

Encryptor::Encryptor(const Key& key, int scryptLogN) : Encryptor(std::vector<Key>{key}, scryptLogN) {}

Encryptor::Encryptor(const std::vector<Key>& keys, int scryptLogN) {
  auto state = std::make_shared<State>();
  state->slots = makeSlots(state->fileKey, keys, scryptLogN);
  state_ = std::move(state);
}

Sealing Encryptor::begin(const ImageInfo& image, const EncryptOptions& options, bool alphaOmitted) const {
  image.validate();
  factsOf(options.scheme);  // Refuses an unknown one.
  SecretBytes attachment = encodeAttachments(options.attachments);

  Sealing sealing;
  Plan& plan = sealing.plan;
  plan.image = image;
  plan.scheme = options.scheme;
  plan.region = regionToCover(image, options);
  plan.alphaOmitted = alphaOmitted && image.format.hasAlpha();
  plan.permutations = state_->permutations;
  const std::uint32_t bands = layOutPlanes(plan, attachment.size(), state_->fileKey);

  const Bytes regionCode = encodeRegion(plan.region);
  const auto nonce = crypto::random<ImageNonce>();
  Bytes body = encodeHeaderBody(
      {plan.scheme, image, plan.alphaOmitted, bands, attachment.size(), nonce, state_->slots, regionCode});
  const ImageKeys keys = deriveImageKeys(state_->fileKey, nonce, body, options.context);
  plan.aeadKey = keys.aead;
  plan.maskKeyBytes = keys.mask;

  Envelope& envelope = sealing.envelope;
  const crypto::Digest mac = crypto::hmacSha256(keys.mac, body);
  envelope.header = finishHeader(std::move(body), mac);
  envelope.tags.resize(bands * kTagBytes);
  envelope.attachment.resize(attachment.size());
  const PixelStore from(attachment.data());
  PixelStore to(envelope.attachment.data());
  sealPlanes({plan, plan.attachmentPlanes, from, to, options.cpu}, envelope.tags.data());
  return sealing;
}

Envelope Encryptor::encryptDetached(ConstImageView source, ImageView cipher,
                                    const EncryptOptions& options) const {
  validate(source);
  requireFit(cipher, source.info);
  Sealing sealing = begin(source.info, options);
  PixelStore to(cipher, sealing.plan);
  sealImage(sealing, source, cipher, to, options.cpu);
  return std::move(sealing.envelope);
}

void Encryptor::encrypt(ConstImageView source, const ImageAllocator& allocate,
                        const EncryptOptions& options) const {
  validate(source);
  const int threads = options.cpu.threads;
  const bool alphaOmitted =
      source.info.format.hasAlpha() && isOpaque(source, regionToCover(source.info, options), threads);
  Sealing sealing = begin(source.info, options, alphaOmitted);
  const Plan& plan = sealing.plan;
  const Trailer trailer = planFooter(plan, sealing.envelope, options.footerRows, countLayers(source));

  Bytes spill(trailer.spillBytes);
  const ImageView cipher = allocate(trailer.cipherInfo());
  requireFit(cipher, trailer.cipherInfo());
  const ImageView picture = cipher.rows(0, source.info.height);
  PixelStore to(picture, plan.region, plan.cipherBytes(), PixelCoding::carrier(source.info.format),
                spill.data());
  sealImage(sealing, source, picture, to, options.cpu);
  finishCarrier(plan, sealing.envelope, trailer, spill, cipher, threads);
}

Image Encryptor::encrypt(ConstImageView source, const EncryptOptions& options) const {
  Image cipher;
  encrypt(source, allocatorFor(cipher), options);
  return cipher;
}

}  // namespace chaoscrypt
