#include "core/encryption.hpp"

#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/robust.hpp"
#include "core/failure.hpp"
#include "core/pixels.hpp"
#include "core/placement.hpp"
#include "core/translation.hpp"
#include "core/wording.hpp"
#include "job/picture/selection_cover.hpp"

namespace chaoscrypt::plugin {
namespace {

/// The growing canvas would otherwise show what the user had cropped away.
Region beyondCanvas(const Picture& picture) {
  const int width = picture.bounds.width;
  const int height = picture.bounds.height;
  const Rect canvas = within(picture.canvas, picture.bounds);
  return Region::fromRects({{0, 0, width, canvas.y},
                            {0, 0, canvas.x, height},
                            {canvas.x + canvas.width, 0, width, height},
                            {0, canvas.y + canvas.height, width, height}},
                           width, height);
}

job::Covering coveringOf(const Source& source, const Choices& choices, Plan& plan) {
  const Form form = choices.hiding.form;
  if (!source.selection) {
    // A layer that was padded to its canvas has nothing beside it that could give it away.
    job::Cover cover;
    cover.rects = {within(source.layer, source.picture.bounds)};
    cover.exactRects = source.origin.grid.isPixels();
    return job::coveringFor(cover, plan.source, form, plan.notices);
  }
  if (source.selection->empty())
    throw Failure(tr("The selection does not touch this layer, so nothing would be hidden."));
  return job::coveringOfSelection({*source.selection, source.remembered, choices.exactRegions}, plan.source,
                                  form, plan.notices);
}

}  // namespace

job::Source inJobTerms(const Source& source, Image pixels) {
  const Origin& origin = source.origin;
  job::Source converted{origin.name, std::nullopt, {}, origin.sideways};
  if (origin.file) converted.file.emplace(Descriptor(dup(origin.file->descriptor())), origin.file->name());
  imageio::Picture& picture = converted.picture;
  picture.image = std::move(pixels);
  picture.type = origin.type;
  picture.metadata = source.picture.description;
  picture.grid = origin.grid;
  picture.predicted = origin.predicted;
  picture.leftOut = origin.leftOut;
  return converted;
}

bool sealsFile(const Source& source, const Choices& choices) {
  const job::HideOptions& hiding = choices.hiding;
  return hiding.form == Form::Veiled ? source.origin.file.has_value()
                                     : canLeaveOut(source, hiding.form) && !hiding.pixelsOnly;
}

Plan planFor(const Source& source, Image pixels, const Choices& choices) {
  const Form form = choices.hiding.form;
  if (form == Form::Robust && !robustSupports(pixels.info().format))
    throw Failure(tr("Only 8-bit and 16-bit integer images can survive JPEG. Convert the precision first."));
  Plan plan{inJobTerms(source, std::move(pixels)), {}};
  if (form != Form::Veiled) attachPlacement(source, plan.source.picture.metadata);
  plan.covering = coveringOf(source, choices, plan);
  plan.covering.add(beyondCanvas(source.picture));
  if (form != Form::Exact) return plan;

  const Region hidden = hiddenColours(plan.source.picture.image.view(), plan.covering.region);
  plan.hasHiddenColours = !hidden.empty();
  if (choices.coverHiddenColours) plan.covering.add(hidden);
  return plan;
}

Picture encrypt(Source source, const Keys& keys, const Choices& choices, Notices& notices,
                Progress& progress) {
  job::SealingKeys sealing(keys.list, keys.options);
  Plan plan;
  progress.await(tr("Finding the region"),
                 [&] { plan = planFor(source, std::move(source.picture.pixels), choices); });
  std::optional<Encryptor> encryptor;
  progress.await(tr("Deriving the key"), [&] { encryptor.emplace(sealing.next()); });

  // It stays non-linear and undescribed, so that no export or import has a reason to convert its values.
  Picture cipher;
  progress.await(tr("Encrypting"), [&] {
    cipher.pixels = job::encryptPixels(plan.source, plan.covering.region, choices.hiding, *encryptor,
                                       kThreads, plan.notices);
  });
  append(notices, worded(plan.notices));
  const ImageInfo& info = cipher.pixels.info();
  cipher.bounds = cipher.canvas = {source.picture.bounds.x, source.picture.bounds.y, info.width, info.height};
  return cipher;
}

}  // namespace chaoscrypt::plugin
