#include "core/failure.hpp"

#include <cctype>
#include <new>

#include "core/translation.hpp"
#include "files/descriptor.hpp"

namespace chaoscrypt::plugin {

std::string describe(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return tr("There is not enough memory for this image. Close other images and try again.");
  std::string message = error.what();
  const auto* engine = dynamic_cast<const Error*>(&error);
  if (engine == nullptr || dynamic_cast<const FileError*>(engine) != nullptr) return message;

  if (engine->code() == ErrorCode::NotEncrypted) {
    return tr(
        "This is not an encrypted image. If it was one, it has since been cropped, resized or saved as JPEG; "
        "ask the sender for the file as it was exported.");
  }
  // The engine's messages are made to follow a file's name.
  message[0] = static_cast<char>(std::toupper(message[0]));
  return message;
}

}  // namespace chaoscrypt::plugin
