#include "commands/reading.hpp"

#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/limits.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::cli {

ReadOptions readOptionsFrom(const Arguments& arguments) {
  ReadOptions options;
  options.maxPixels = arguments.integer(kMaxPixelsOption.name, 1, limits::kPixels).value_or(0);
  return options;
}

Picture readCipherFile(const std::string& path, ReadOptions options) {
  using Cause = UnreadableImage::Cause;
  options.upright = false;  // The footer tells which way is up.
  try {
    return readPicture(InputFile(path), options);
  } catch (const SalvageableImage& refusal) {
    throw Failure(Status::Damaged,
                  refusal.what() + std::string(" Ask the sender for it again, or try --salvage."));
  } catch (const UnreadableImage& refusal) {
    if (refusal.cause() == Cause::Unsupported) throw;
    if (refusal.cause() == Cause::NotAnImage) throw Failure(Status::NotEncrypted, refusal.what());
    throw Failure(Status::Damaged, refusal.what() + std::string(" Ask the sender for it again."));
  }
}

bool isCipherFile(const InputFile& file, ReadOptions options) try {
  options.upright = false;
  return isEncrypted(readPicture(file, options).image.view());
} catch (const UnreadableImage&) {
  return false;
}

std::string listText(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts)
    text += (text.empty() ? "" : &part == &parts.back() ? " and " : ", ") + part;
  return text;
}

}  // namespace chaoscrypt::cli
