// The calls that show how the photo will look, and hide it.
#include <random>

#include "calls.hpp"
#include "job/picture/hide.hpp"
#include "photo.hpp"

namespace chaoscrypt::web {
namespace {

/// The photos of a shoot cost one derivation. The page ends the worker when they are done.
std::optional<job::SealingKeys> sealingKeys;

/// The look of encrypted pixels, for which no key is at hand yet.
void drawStatic(ImageView image, const Region& region) {
  std::minstd_rand next(std::random_device{}());
  const std::size_t channels = image.info.format.channels();
  for (const Rect& rect : region.rects()) {
    for (int y = rect.y; y < rect.y + rect.height; ++y)
      std::generate_n(image.row(y) + rect.x * channels, rect.width * channels, [&] { return next() >> 8; });
  }
}

}  // namespace

val render(const val& options) {
  job::Notices notices;
  const job::Covering covering = coveringOfPhoto(options, notices);
  Image painted;
  if (!options["bare"].as<bool>() && !covering.region.empty()) {
    painted = Image::copyOf(photoAsShown());
    if (formOf(options) == Form::Exact) {
      drawStatic(painted.view(), covering.region);
    } else {
      paint(painted.view(), covering.region, covering.paint(paintOf(options)));
    }
  }
  std::vector<int> kept;
  for (const detect::Box& box : covering.boxes) {
    if (box.kept) kept.push_back(box.number);
  }
  const ConstImageView shown = painted.empty() ? photoAsShown() : ConstImageView(painted.view());
  return object({{"pixels", imageDataOf(shown, options["step"].as<int>())},
                 {"covered", object({{"share", shareOf(covering.region)},
                                     {"kept", val::array(kept)},
                                     {"notices", arrayOf(notices)}})}});
}

val useSealingKeys(const val& keys) {
  // Keys that cannot be used are refused here, and not once for each photo.
  sealingKeys.emplace(keysOf(keys)).next();
  return val::undefined();
}

val hide(const val& options) {
  job::HideOptions chosen;
  chosen.form = formOf(options);
  chosen.paint = paintOf(options);
  chosen.quality = options["quality"].as<int>();
  chosen.publicFields = credits::publicFieldsNamed(options["publicFields"].as<std::string>());
  job::Notices notices;
  const job::Covering covering = coveringOfPhoto(options, notices);
  if (covering.region.empty() && chosen.form == Form::Exact)
    throw Error(ErrorCode::BadArgument, "nothing in this photo is hidden. Hide a part, or save it veiled.");
  val saved = savedBy([&](const job::Target& target) {
    return job::hide(takePhoto(), covering, chosen, sealingKeys.value(), target);
  });
  saved.set("ofBoxes", arrayOf(notices));
  return saved;
}

}  // namespace chaoscrypt::web
