#include "commands/reading.hpp"

#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/limits.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::apps::cli {

imageio::ReadOptions readOptionsFrom(const Arguments& arguments) {
  imageio::ReadOptions options;
  options.maxPixels = arguments.integer(kMaxPixelsOption.name, 1, limits::kPixels).value_or(0);
  return options;
}

imageio::Picture readCipherFile(const std::string& path, imageio::ReadOptions options) {
  using Cause = imageio::UnreadableImage::Cause;
  options.upright = false;  // The footer tells which way is up.
  try {
    return imageio::readPicture(InputFile(path), options);
  } catch (const imageio::SalvageableImage& refusal) {
    throw Failure(Status::Damaged,
                  refusal.what() + std::string(" Ask the sender for it again, or try --salvage."));
  } catch (const imageio::UnreadableImage& refusal) {
    if (refusal.cause() == Cause::Unsupported) throw;
    if (refusal.cause() == Cause::NotAnImage) throw Failure(Status::NotEncrypted, refusal.what());
    throw Failure(Status::Damaged, refusal.what() + std::string(" Ask the sender for it again."));
  }
}

bool isCipherFile(const InputFile& file, imageio::ReadOptions options) try {
  options.upright = false;
  return isEncrypted(imageio::readPicture(file, options).image.view());
} catch (const imageio::UnreadableImage&) {
  return false;
}

std::string listText(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts)
    text += (text.empty() ? "" : &part == &parts.back() ? " and " : ", ") + part;
  return text;
}

}  // namespace chaoscrypt::apps::cli
