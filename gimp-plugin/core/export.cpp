#include "core/export.hpp"

#include "chaoscrypt/veiled.hpp"
#include "core/failure.hpp"
#include "core/translation.hpp"
#include "core/wording.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::plugin {
namespace {

void protectInputs(job::Outputs& outputs, const Source& source, const Keys& keys) {
  outputs.protectPicture(source.origin.path);
  outputs.protect(keys.file);
}

}  // namespace

void requireFileName(const std::string& path) {
  if (fileNameOf(path).empty() || isStream(path)) throw BadCall(tr("Give the file a name."));
}

std::string withFittingExtension(const std::string& path, Form form, const Source& source) {
  const PixelFormat pixels = source.picture.pixels.info().format;
  const std::optional<job::OutputFormat> format = imageio::formatOfName(path);
  if (format && job::suits(*format, form, pixels)) return path;
  return job::withExtension(format ? withoutExtension(path) : path,
                            job::usualFormat(form, pixels, source.origin.type));
}

void requireSuitable(const std::string& path, Form form, const Source& source, const Keys& keys) {
  requireFileName(path);
  job::Outputs outputs(job::IfExists::Replace);
  protectInputs(outputs, source, keys);
  job::Target{outputs, path}.choose(form, source.picture.pixels.info().format, source.origin.type);
  for (const std::string& each : {path, path + kSidecarExtension}) outputs.check(each);
}

Notices exportFile(Source source, const Keys& keys, const Choices& choices, const Destination& destination,
                   Progress& progress) {
  job::Outputs outputs(destination.ifExists());
  protectInputs(outputs, source, keys);
  outputs.protect(destination.spared);
  job::Target target{outputs, destination.path, false, std::nullopt, kThreads};
  if (!target.path.empty() && target.path.back() == '/') {
    target.inFolder = true;
    target.path += source.origin.name.empty() ? tr("Untitled") : fileNameOf(source.origin.name);
  }
  requireFileName(target.path);

  job::SealingKeys sealing(keys.list, keys.options);
  Plan plan;
  progress.await(tr("Finding the region"),
                 [&] { plan = planFor(source, std::move(source.picture.pixels), choices); });
  progress.await(tr("Deriving the key"), [&] { sealing.next(); });
  progress.forbidCancel();
  job::Written written;
  progress.await(tr("Encrypting, writing and checking"), [&] {
    written = job::hide(std::move(plan.source), plan.covering, choices.hiding, sealing, target);
  });
  Notices notices{tr("%s was written, read back and checked.", written.path)};
  append(notices, worded(written.notices));
  append(notices, worded(plan.notices));
  return notices;
}

}  // namespace chaoscrypt::plugin
