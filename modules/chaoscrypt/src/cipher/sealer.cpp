// Encrypts pixels and attachments into the detached form.
#include "backend/backend.hpp"
#include "chaoscrypt/permutation.hpp"
#include "chaoscrypt/region_text.hpp"
#include "cipher/steps.hpp"
#include "container/attachments.hpp"
#include "container/header.hpp"
#include "container/region_code.hpp"
#include "crypto/primitives.hpp"
#include "keys/schedule.hpp"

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

/// The permutation reads rows that it has already written, so overlapping memory needs a copy of the source.
std::unique_ptr<PackedPixels> sealImage(Sealing& sealing, ConstFrameView source, const FrameView& cipher,
                                        PixelStore& to, const CpuOptions& cpu) {
  const Plan& plan = sealing.plan;
  const auto sealFrom = [&](const PixelStore& from) {
    sealPlanes({plan, plan.planes, from, to, cpu}, sealing.envelope.tags.data());
  };
  const Overlap shared = overlapOfFrames(source, cipher);
  if (shared == Overlap::Same) {
    auto original = std::make_unique<PackedPixels>(plan);
    original->pack(source, cpu.threads);
    try {
      sealFrom(original->store());
    } catch (...) {
      // Half an encryption, whose envelope is never returned, would lose the picture.
      original->unpack(cipher, 1);
      throw;
    }
    return original;
  }
  Image copy;
  if (shared == Overlap::Partial) {
    copy = Image::copyOf(source.plane(0));
    source = copy.view();
  }
  sealFrom(PixelStore(forReading(source), plan));
  copyUncoveredOfFrame(source, cipher, plan.region, cpu.threads);
  return nullptr;
}

struct Sealer::State {
  explicit State(const FileKey& key) : fileKey(key) {}

  FileKey fileKey;
  std::vector<Slot> slots;
  PermutationKeys permutationKeys{fileKey};
  std::shared_ptr<PermutationCache> permutations = std::make_shared<PermutationCache>();
};

Sealer::Sealer(const Key& key, int scryptLogN) : Sealer(std::vector<Key>{key}, scryptLogN) {}

Sealer::Sealer(const std::vector<Key>& keys, int scryptLogN) {
  auto state = std::make_shared<State>(crypto::random<FileKey>());
  state->slots = makeSlots(state->fileKey, keys, scryptLogN);
  state_ = std::move(state);
}

Sealer::Sealer(const Opener& opener, const Envelope& envelope, const DecryptOptions& options) {
  Header header = parseHeader(envelope).fields;
  opener.open(envelope, header.image, options);  // The header's MAC vouches for the other slots.
  auto state = std::make_shared<State>(opener.fileKeyOf(envelope));
  state->slots = std::move(header.slots);
  state_ = std::move(state);
}

const Secret<32>& Sealer::fileKey() const {
  return state_->fileKey;
}

Sealing Sealer::begin(const ImageInfo& image, const EncryptOptions& options, bool alphaOmitted) const {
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
  const std::uint32_t bands = layOutPlanes(plan, attachment.size(), state_->permutationKeys);

  const Bytes regionCode = encodeRegion(plan.region);
  const auto nonce = crypto::random<ImageNonce>();
  Bytes body = encodeHeaderBody(
      {plan.scheme, image, plan.alphaOmitted, bands, attachment.size(), nonce, state_->slots, regionCode});
  const ImageKeys keys = deriveImageKeys(state_->fileKey, nonce, body, options.context);
  plan.aeadKey = keys.aead;
  plan.keystreamKeyBytes = keys.keystream;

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

Envelope Sealer::encryptDetached(ConstImageView source, ImageView cipher,
                                 const EncryptOptions& options) const {
  validate(source);
  requireFit(cipher, source.info);
  Sealing sealing = begin(source.info, options);
  PixelStore to(cipher, sealing.plan);
  sealImage(sealing, source, cipher, to, options.cpu);
  return std::move(sealing.envelope);
}

}  // namespace chaoscrypt
