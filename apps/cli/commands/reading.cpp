#include "commands/reading.hpp"

#include <filesystem>

#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/limits.hpp"
#include "chaoscrypt/veiled.hpp"
#include "files/path_text.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::apps::cli {

imageio::ReadOptions readOptionsFrom(const Arguments& arguments) {
  imageio::ReadOptions options;
  options.maxPixels = arguments.integer(kMaxPixelsOption.name, 1, limits::kPixels).value_or(0);
  return options;
}

namespace {

imageio::Picture readPixels(const InputFile& file, imageio::ReadOptions options) {
  using Cause = imageio::UnreadableImage::Cause;
  options.upright = false;  // The footer tells which way is up.
  try {
    return imageio::readPicture(file, options);
  } catch (const imageio::SalvageableImage& refusal) {
    throw Failure(Status::Damaged,
                  refusal.what() + std::string(" Ask the sender for it again, or try --salvage."));
  } catch (const imageio::UnreadableImage& refusal) {
    if (refusal.cause() == Cause::Unsupported) throw;
    if (refusal.cause() == Cause::NotAnImage) throw Failure(Status::NotEncrypted, refusal.what());
    throw Failure(Status::Damaged, refusal.what() + std::string(" Ask the sender for it again."));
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

bool isFile(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

}  // namespace

CipherFile::CipherFile(const std::string& path, imageio::ReadOptions options)
    : file(path), veiled(bytesToSearch(file)) {
  const Veil veil = findVeil(veiled);
  isSidecar = veil == Veil::Sidecar;
  if (isSidecar && extensionOf(path) == kSidecarExtension && isFile(withoutExtension(path))) {
    companion = withoutExtension(path);
    picture = InputFile(companion).contents();
  }
  if (isSidecar || veil == Veil::Picture) return;

  veiled = Bytes();
  if (extensionOf(path) == kSidecarExtension) throw noSidecar(file.name());
  // A site may have removed every trace. And an editor keeps one in a picture that it encrypts.
  const bool hasSidecar = path != "-" && isFile(path + kSidecarExtension);
  if ((!hasSidecar && veil == Veil::None) || holdsCipherImage(file, options)) {
    pixels = readPixels(file, options);
    return;
  }
  if (!hasSidecar) throw strippedVeil();
  companion = path + kSidecarExtension;
  veiled = InputFile(companion).contents();
  picture = file.contents();
  if (findVeil(veiled) != Veil::Sidecar) throw noSidecar(companion);
}

Inspection CipherFile::inspection() const {
  return isVeiled() ? inspectVeiled(veiled) : inspect(pixels.image.view());
}

bool isCipherFile(const InputFile& file, imageio::ReadOptions options) {
  return findVeil(bytesToSearch(file)) != Veil::None || holdsCipherImage(file, options);
}

std::string listText(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts)
    text += (text.empty() ? "" : &part == &parts.back() ? " and " : ", ") + part;
  return text;
}

}  // namespace chaoscrypt::apps::cli
