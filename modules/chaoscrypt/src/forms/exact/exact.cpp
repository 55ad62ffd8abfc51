// The exact form: the detached form in values that any lossless file keeps, above a footer that holds the
// rest.
#include "chaoscrypt/region_text.hpp"
#include "cipher/steps.hpp"
#include "container/stripe.hpp"
#include "forms/exact/search.hpp"
#include "forms/exact/trailer.hpp"
#include "forms/form.hpp"
#include "region/covered.hpp"

namespace chaoscrypt {
namespace {

void encrypt(const Sealer& sealer, ConstImageView source, int innerLayers, const ImageAllocator& allocate,
             const EncryptOptions& options) {
  const int threads = options.cpu.threads;
  const bool alphaOmitted =
      source.info.format.hasAlpha() && isOpaque(source, regionToCover(source.info, options), threads);
  Sealing sealing = sealer.begin(source.info, options, alphaOmitted);
  const Plan& plan = sealing.plan;
  const Trailer trailer = planFooter(plan, sealing.envelope, options.footerRows, innerLayers);

  Bytes spill(trailer.spillBytes);
  const ImageView cipher = allocate(trailer.cipherInfo());
  requireFit(cipher, trailer.cipherInfo());
  const ImageView picture = cipher.rows(0, source.info.height);
  PixelStore to(picture, plan.region, plan.cipherBytes(), PixelCoding::carrier(source.info.format),
                spill.data());
  sealImage(sealing, source, picture, to, options.cpu);
  finishCarrier(plan, sealing.envelope, trailer, spill, cipher, threads);
}

DecryptReport decrypt(const Opener& opener, ConstImageView cipher, const ImageAllocator& allocate,
                      const DecryptOptions& options) {
  const Carrier carrier = Carrier::find(cipher, options.cpu);
  const Plan plan = opener.open(carrier.envelope(), carrier.trailer().image, options);
  if (options.recovery == Recovery::Refuse) carrier.requireExact();
  Bytes spill = carrier.spill(plan);
  DecryptReport report = startReport(plan, carrier.envelope(), options);
  report.damaged = report.damaged || !carrier.exact();

  ImageInfo info = plan.image;
  info.format = info.format.withBlueFirst(cipher.info.format.isBgr());
  const ImageView restored = allocate(info);
  requireFit(restored, info);
  const PixelStore from(forReading(carrier.picture()), plan.region, plan.cipherBytes(),
                        PixelCoding::carrier(info.format), spill.data());
  openImage(plan, carrier.envelope(), carrier.picture(), from, restored, options, report);
  if (!options.doubtful.empty()) {
    const Region lost = carrier.inPicture(options.doubtful).inverted().united(plan.region).inverted();
    if (options.recovery == Recovery::Salvage) zeroCovered(restored, lost, options.cpu.threads);
    report.damaged = true;
    report.damage = report.damage.united(lost);
  }
  if (info.format != plan.image.format) swapRedAndBlue(restored);
  return report;
}

Inspection inspectExact(ConstImageView cipher) {
  const Carrier carrier = Carrier::find(cipher, {});
  Inspection result = inspect(carrier.envelope());
  if (result.image != carrier.trailer().image) {
    throw Error(ErrorCode::Damaged, "damaged: the footer does not agree with its header.");
  }
  result.layers = carrier.trailer().layer;
  result.footerRows = carrier.trailer().footerRows;
  return result;
}

bool recognises(ConstImageView image) {
  const TrailerSearch search = searchTrailer(image, true);
  return search.found || search.newerVersion != 0;
}

int layers(ConstImageView image) {
  const TrailerSearch search = searchTrailer(image, false);
  return search.found ? search.found->trailer.layer : 0;
}

Reading::Part picture(ConstImageView image) {
  const auto [reading, trailer] = searchTrailer(image, false).found.value();
  return reading.firstRows(image.info, trailer.image.height);
}

bool showsInSketch(ConstImageView sketch) {
  const TrailerSearch search = searchTrailer(sketch, false);
  return search.found || search.misfit;
}

Error damaged(const std::string& cause) {
  return {ErrorCode::Damaged,
          "damaged: " + cause + ". Only an exact copy opens; ask the sender for the file as it was written."};
}

std::string causeFrom(const StripeFacts& stripe, const ImageInfo& seen) {
  if (stripe.widthLowBits != (seen.width & 0xffff)) return "the cipher image was resized";
  const std::size_t bytes = seen.format.sampleBytes();
  if (stripe.sampleBytes > bytes) {
    return "the cipher image's depth was reduced from " + std::to_string(8 * stripe.sampleBytes) +
           " bits to " + std::to_string(8 * bytes);
  }
  if (stripe.sampleBytes < bytes)
    return "the cipher image was converted to another depth, or to another colour profile";
  if (stripe.colours > seen.format.colours())
    return "the cipher image was converted to gray or another colour mode";
  if (!stripe.flat)
    return "the cipher image was saved as JPEG or in another lossy format, which changes pixel values";
  return "the cipher image's values were changed, most likely by a colour profile conversion, an adjustment "
         "or a reduction to a palette; "
         "or the end of its footer was cropped or painted over";
}

std::optional<Error> explain(ConstImageView image) {
  if (const std::optional<Trailer> misfit = searchTrailer(image, true).misfit) {
    return damaged("the cipher image was cropped or padded from " +
                   sidesText(misfit->image.width, misfit->cipherInfo().height) + " to " +
                   sidesText(image.info.width, image.info.height));
  }
  if (holdsMagic(image)) return damaged("the cipher image was cropped or padded, or its footer was edited");
  const std::optional<StripeFacts> stripe = findStripe(image);
  return stripe && !stripe->robust ? std::optional(damaged(causeFrom(*stripe, image.info))) : std::nullopt;
}

}  // namespace

const FormCalls kExactCalls{recognises, layers,       picture, showsInSketch, explain,
                            recognises, inspectExact, decrypt, encrypt};

}  // namespace chaoscrypt
