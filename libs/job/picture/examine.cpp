#include "job/picture/examine.hpp"

#include "chaoscrypt/inspect.hpp"
#include "files/output_file.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::job {
namespace {

imageio::Picture readPixels(const InputFile& file, imageio::ReadOptions options) {
  using Cause = imageio::UnreadableImage::Cause;
  options.upright = false;  // The footer tells which way is up.
  try {
    return imageio::readPicture(file, options);
  } catch (const imageio::SalvageableImage& refusal) {
    throw refusal.withRemedy(Remedy::Salvage, ErrorCode::Damaged);
  } catch (const imageio::UnreadableImage& refusal) {
    if (refusal.cause() == Cause::Unsupported) throw;
    throw refusal.withRemedy(
        Remedy::None, refusal.cause() == Cause::NotAnImage ? ErrorCode::NotEncrypted : ErrorCode::Damaged);
  }
}

bool holdsCipherImage(const InputFile& file, imageio::ReadOptions options) try {
  options.upright = false;
  return isEncrypted(imageio::readPicture(file, options).image.view());
} catch (const imageio::UnreadableImage&) {
  return false;
}

/// Empty for a kind of file that cannot be veiled.
Bytes bytesToSearch(const InputFile& file) {
  return canBeVeiled(file.bytesAt(0, 16)) ? file.contents() : Bytes();
}

FileError noSidecar(const std::string& name) {
  return {
      name,
      "damaged: it does not start as a picture's sidecar does. That of a video opens with chaoscrypt-video.",
      ErrorCode::Damaged};
}

}  // namespace

Inspection Examined::inspection() const {
  if (isVeiled()) return inspectVeiled(veiled);
  if (pixels.damaged && !isEncrypted(pixels.image.view())) {
    throw Error(
        ErrorCode::Damaged,
        "the file is truncated or corrupt, and no header in its footer verifies. Nothing of it can be "
        "decrypted; ask the sender for it again.");
  }
  return inspect(pixels.image.view());
}

Examined examine(InputFile file, std::optional<InputFile> companion, imageio::ReadOptions options) {
  Examined found{std::move(file)};
  found.veiled = bytesToSearch(found.file);
  const Veil veil = findVeil(found.veiled);
  found.isSidecar = veil == Veil::Sidecar;
  if (found.isSidecar && companion) {
    found.companion = companion->name();
    found.picture = companion->contents();
  }
  if (found.isSidecar || veil == Veil::Picture) return found;
  found.veiled = Bytes();
  if (extensionOf(found.file.name()) == kSidecarExtension) throw noSidecar(found.file.name());

  // A site may have removed every trace, and an editor keeps one in a picture that it encrypts. A picture
  // that release 1.1.0 veiled can show a cipher image whole.
  const bool isPair = companion && (veil == Veil::Trace || !holdsCipherImage(found.file, options));
  if (!isPair) {
    if (veil == Veil::Trace && !holdsCipherImage(found.file, options)) throw StrippedVeil();
    found.pixels = readPixels(found.file, options);
    return found;
  }
  found.companion = companion->name();
  found.veiled = companion->contents();
  found.picture = found.file.contents();
  if (findVeil(found.veiled) != Veil::Sidecar) throw noSidecar(found.companion);
  return found;
}

Examined examine(const std::string& path, imageio::ReadOptions options) {
  InputFile file(path);
  const std::string beside =
      extensionOf(path) == kSidecarExtension ? withoutExtension(path) : path + kSidecarExtension;
  return examine(std::move(file),
                 path != "-" && isFile(beside) ? std::optional(InputFile(beside)) : std::nullopt, options);
}

bool isCipherFile(const InputFile& file) {
  return findVeil(bytesToSearch(file)) != Veil::None || holdsCipherImage(file, {});
}

bool comesWithItsPicture(const std::string& path, const Outputs& run) try {
  return extensionOf(path) == kSidecarExtension && run.reads(withoutExtension(path)) &&
         examine(withoutExtension(path)).companion == path;
} catch (const Error&) {
  return false;
}

}  // namespace chaoscrypt::job
