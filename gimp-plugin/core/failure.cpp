#include "core/failure.hpp"

#include <cctype>
#include <new>

#include "core/translation.hpp"
#include "files/descriptor.hpp"

namespace chaoscrypt::plugin {

namespace {

/// Null where the plug-in has no way out to offer.
const char* wayOut(Remedy remedy) {
  switch (remedy) {
    case Remedy::Salvage:
      return tr("The dialogs can salvage what is left, and so can plug-in-chaoscrypt-open.");
    case Remedy::AllowChaos:
    case Remedy::RaisePassphraseCost:
    case Remedy::RaisePixelLimit:
      return tr("The chaoscrypt command has an option that opens it.");
    case Remedy::UseLessMemory:
      return tr("Close other images and try again.");
    case Remedy::ScaleBeforeSending:
      return tr("Image > Scale Image does that.");
    case Remedy::AllowWeakPassphrase:
      return tr("A script accepts the risk with allow-weak-passphrase of plug-in-chaoscrypt-set-options.");
    case Remedy::LeaveOutExtras:
      return tr("The veiled form keeps it all. Or choose to leave out the file's other parts.");
    case Remedy::OpenSidecarAlone:
      return tr("To get that original, open the sidecar itself.");
    default:
      return nullptr;
  }
}

}  // namespace

std::string causeOf(const std::exception& error) {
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

std::string describe(const std::exception& error) {
  const auto* engine = dynamic_cast<const Error*>(&error);
  const char* remedy = engine != nullptr ? wayOut(engine->remedy()) : nullptr;
  return remedy != nullptr ? causeOf(error) + ' ' + remedy : causeOf(error);
}

}  // namespace chaoscrypt::plugin
