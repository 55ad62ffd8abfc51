// Verifies and decrypts the detached form.
#include "backend/backend.hpp"
#include "chaoscrypt/permutation.hpp"
#include "cipher/steps.hpp"
#include "container/attachments.hpp"
#include "container/header.hpp"
#include "container/region_code.hpp"
#include "keys/schedule.hpp"

namespace chaoscrypt {
namespace {

void requireSameShape(const ImageInfo& stored, const ImageInfo& given) {
  if (stored.width == given.width && stored.height == given.height &&
      stored.format.sample == given.format.sample && stored.format.channels() == given.format.channels()) {
    return;
  }
  throw Error(ErrorCode::Damaged, "damaged: the header belongs to an image of " + stored.name() +
                                      ", and this one is " + given.name() + ".");
}

/// Where the pixels of these bands lie in the original.
Region pixelsOfBands(const Plan& plan, const BandList& bands) {
  std::vector<Rect> runs;
  for (const std::uint32_t running : bands) {
    const Plane& plane = planeOfBand(plan.planes, running);
    const std::shared_ptr<const PlaneTables> tables = plan.permutations->get(plane);
    const std::uint32_t band = running - plane.firstBand;
    for (std::uint32_t i = 0; i < plane.rowsOfBand(band); ++i) {
      const std::uint64_t first = plane.rowStart(tables->rows[band * plane.bandRows() + i]);
      plan.region.forEachRun(first, plane.width, [&runs](std::size_t x, std::size_t y, std::size_t length) {
        runs.push_back({static_cast<int>(x), static_cast<int>(y), static_cast<int>(length), 1});
      });
    }
  }
  return Region::Builder::unite(std::move(runs), plan.image.width, plan.image.height);
}

}  // namespace

void openImage(const Plan& plan, const Envelope& envelope, const ConstFrameView& picture,
               const PixelStore& from, const FrameView& restored, const DecryptOptions& options,
               DecryptReport& report) {
  const int threads = options.cpu.threads;
  const Overlap shared = overlapOfFrames(picture, restored);
  std::optional<PackedPixels> separate;
  if (shared != Overlap::None) separate.emplace(plan);
  PixelStore direct(restored, plan);

  const BandList failed =
      openPlanes({plan, plan.planes, from, separate ? separate->store() : direct, options.cpu},
                 envelope.tags.data(), options.recovery == Recovery::ShowUnverified);
  if (!failed.empty() || from.irregular()) {
    if (options.recovery == Recovery::Refuse) {
      if (!separate) zeroCoveredOfFrame(restored, plan.region);
      throw damagedBands(failed.size(), plan.imageBands);
    }
    report.damaged = true;
    report.damage = pixelsOfBands(plan, failed);
  }
  if (shared == Overlap::None) copyUncoveredOfFrame(picture, restored, plan.region, threads);
  if (shared == Overlap::Partial)
    copyUncoveredOfFrame(Image::copyOf(picture.plane(0)).view(), restored, plan.region, threads);
  if (separate) separate->unpack(restored, threads);
}

struct Opener::State {
  std::optional<SlotOpener> slots;
  FileKey known;  // Where there is no key for the slots.
  std::shared_ptr<PermutationCache> permutations = std::make_shared<PermutationCache>();
};

Opener::Opener(const Key& key, int maxScryptLogN) : state_(std::make_shared<State>()) {
  state_->slots.emplace(key, maxScryptLogN);
}

Opener::Opener(const Sealer& sealer) : state_(std::make_shared<State>()) {
  state_->known = sealer.fileKey();
}

Secret<32> Opener::fileKeyOf(const Envelope& envelope) const {
  return state_->slots ? state_->slots->open(parseHeader(envelope).fields.slots) : state_->known;
}

Plan Opener::open(const Envelope& envelope, const ImageInfo& image, const DecryptOptions& options) const {
  const StoredHeader stored = parseHeader(envelope);
  const Header& header = stored.fields;
  const FileKey fileKey = state_->slots ? state_->slots->open(header.slots) : state_->known;
  const ImageKeys keys = deriveImageKeys(fileKey, header.nonce, stored.body, options.context);
  if (!crypto::sameDigest(crypto::hmacSha256(keys.mac, stored.body), stored.mac)) {
    throw Error(ErrorCode::Damaged,
                "damaged: the key is right, but the header was changed or the image was encrypted with "
                "another context.");
  }
  if (!factsOf(header.scheme).sealed && !options.allowChaos) {
    throw Error(ErrorCode::ChaosRefused,
                "encrypted with scheme chaos, which is for study and promises no secrecy. It is decrypted "
                "only on request.",
                Remedy::AllowChaos);
  }
  requireSameShape(header.image, image);

  Plan plan;
  plan.image = header.image;
  plan.scheme = header.scheme;
  plan.region = decodeRegion(header.regionCode, image.width, image.height);
  plan.alphaOmitted = header.alphaOmitted;
  plan.aeadKey = keys.aead;
  plan.keystreamKeyBytes = keys.keystream;
  plan.permutations = state_->permutations;
  if (layOutPlanes(plan, header.attachmentBytes, PermutationKeys(fileKey)) != header.bands) {
    throw Error(ErrorCode::Damaged, "damaged: the header's number of bands does not fit its region.");
  }
  return plan;
}

DecryptReport startReport(const Plan& plan, const Envelope& envelope, const DecryptOptions& options) {
  DecryptReport report;
  report.region = plan.region;
  report.damage = Region::Builder(plan.image.width, plan.image.height).finish();

  SecretBytes block(envelope.attachment.size());
  const PixelStore from(const_cast<std::uint8_t*>(envelope.attachment.data()));
  PixelStore to(block.data());
  if (openPlanes({plan, plan.attachmentPlanes, from, to, options.cpu}, envelope.tags.data(), false).empty()) {
    report.attachments = decodeAttachments(block);
  } else if (options.recovery == Recovery::Refuse) {
    throw Error(ErrorCode::Damaged,
                "damaged: the attached data, such as a colour profile, was changed. Salvage restores the "
                "picture without it.",
                Remedy::Salvage);
  } else {
    report.damaged = report.attachmentsLost = true;
  }
  return report;
}

Error damagedBands(std::size_t failed, std::size_t bands) {
  if (failed == 0) {
    return {ErrorCode::Damaged,
            "damaged: covered pixels were changed, in their alpha or by rounding. Salvage can restore the "
            "picture.",
            Remedy::Salvage};
  }
  return {ErrorCode::Damaged,
          "damaged: covered pixels were changed, and " + std::to_string(failed) + " of " +
              std::to_string(bands) + " bands do not verify." +
              (failed < bands ? " Salvage restores the others." : ""),
          failed < bands ? Remedy::Salvage : Remedy::None};
}

DecryptReport Opener::decryptDetached(ConstImageView cipher, const Envelope& envelope, ImageView restored,
                                      const DecryptOptions& options) const {
  validate(cipher);
  requireFit(restored, cipher.info);
  const Plan plan = open(envelope, cipher.info, options);
  DecryptReport report = startReport(plan, envelope, options);
  const PixelStore from(forReading(cipher), plan);
  openImage(plan, envelope, cipher, from, restored, options, report);
  return report;
}

Inspection inspect(const Envelope& envelope) {
  const Header header = parseHeader(envelope).fields;
  Inspection result;
  result.version = kFormatVersion;
  result.scheme = header.scheme;
  result.image = header.image;
  for (const Slot& slot : header.slots) result.slots.push_back(describeSlot(slot));
  result.region = decodeRegion(header.regionCode, header.image.width, header.image.height);
  result.alphaOmitted = header.alphaOmitted;
  result.attachmentBytes = header.attachmentBytes;
  return result;
}

}  // namespace chaoscrypt
