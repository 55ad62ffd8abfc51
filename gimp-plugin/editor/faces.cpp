#include "editor/faces.hpp"

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "detect/finder.hpp"
#include "detect/models.hpp"
#include "editor/origin.hpp"
#include "editor/owned.hpp"
#include "editor/transfer.hpp"
#include "job/picture/search.hpp"

namespace chaoscrypt::plugin {

Result selectFaces(const Target& target, Progress& progress) {
  if (!detect::canFindFaces()) {
    throw Failure(
        tr("This plug-in was built without the face finder, which needs protozero. Select the faces by hand, "
           "or install it again without --without-faces."));
  }
  const std::string model = detect::findModel(detect::kFaceModel);
  const api::Document image = target.image;
  Source source = readSource(target, false, progress);
  traceOrigin(target, source, Need::Grid, progress);
  std::vector<detect::Box> faces;
  progress.await(tr("Finding faces"), [&] {
    job::Search search;
    search.finders.push_back(detect::openFaceFinder(model));
    job::Notices ofLabels;
    faces = search.boxesFor(inJobTerms(source, std::move(source.picture.pixels)), ofLabels);
  });
  Result result{image, {}, static_cast<int>(faces.size())};
  if (faces.empty()) {
    result.notices.emplace_back(tr("No face was found. Select any that you see by hand."));
    return result;
  }

  progress.forbidCancel();
  gimp_context_push();
  gimp_image_undo_group_start(image);
  const Finally end([image] {
    gimp_image_undo_group_end(image);
    gimp_context_pop();
  });
  gimp_context_set_feather(FALSE);
  for (const detect::Box& face : faces) {
    const Rect box = detect::outlineOf(face);
    require(gimp_image_select_rectangle(image, GIMP_CHANNEL_OP_ADD, box.x, box.y, box.width, box.height));
  }
  result.notices.push_back(
      tr("Faces selected: %s. Look for missed ones, and false ones.", std::to_string(faces.size())));
  return result;
}

void getFaceModel(const std::string& address, Progress& progress) {
  progress.begin(tr("Downloading the face model"));
  bool cancelled = false;
  // No exception may pass through libcurl.
  const auto advance = [&](std::uint64_t bytes) {
    try {
      progress.advance(std::min(1.0, static_cast<double>(bytes) / detect::kFaceModel.bytes));
    } catch (const Cancelled&) {
      cancelled = true;
    }
    return !cancelled;
  };
  try {
    detect::downloadModel(detect::kFaceModel, address.empty() ? detect::kFaceModel.address : address,
                          advance);
  } catch (const Error& error) {
    if (cancelled) throw Cancelled();
    throw Failure(describe(error) + ' ' +
                  tr("You can also get the file in another way, and put it at %s.",
                     detect::modelPath(detect::kFaceModel)));
  }
}

}  // namespace chaoscrypt::plugin
