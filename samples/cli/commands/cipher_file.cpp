#include "commands/cipher_file.hpp"

namespace chaoscrypt::cli {

CipherFile readCipherFile(const std::string& path, ReadOptions options, bool salvage) {
  using Cause = UnreadableImage::Cause;
  const InputFile file(path);
  options.upright = false;  // The footer tells which way is up.
  try {
    try {
      return {readPicture(file, options)};
    } catch (const UnreadableImage& refusal) {
      if (!salvage || refusal.cause() != Cause::Broken) throw;
    }
    options.ignoreChecksums = true;
    return {readPicture(file, options), true};
  } catch (const UnreadableImage& refusal) {
    if (refusal.cause() == Cause::Unsupported) throw;
    if (refusal.cause() == Cause::NotAnImage) throw Failure(Status::NotEncrypted, refusal.what());
    const std::string message = refusal.what();
    const bool mendable = !salvage && message.find("CRC") != std::string::npos;
    throw Failure(Status::Damaged,
                  message + " Ask the sender for it again" + (mendable ? ", or try --salvage." : "."));
  }
}

}  // namespace chaoscrypt::cli
