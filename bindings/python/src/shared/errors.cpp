// The class and the words that Python has for each error and its remedy.
#include "shared/shared.hpp"

namespace chaoscrypt::python {
namespace {

/// In chaoscrypt.errors.
const char* classOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::NotEncrypted:
      return "NotEncryptedError";
    case ErrorCode::WrongKey:
      return "WrongKeyError";
    case ErrorCode::Damaged:
      return "DamagedError";
    case ErrorCode::NewerFormat:
      return "NewerFormatError";
    case ErrorCode::ChaosRefused:
      return "ChaosRefusedError";
    case ErrorCode::BadArgument:
      return "BadArgumentError";
    case ErrorCode::LimitExceeded:
      return "LimitExceededError";
    case ErrorCode::NoGpu:
      return "NoGpuError";
    case ErrorCode::GpuFailure:
      return "GpuError";
    case ErrorCode::System:
      break;
  }
  return "InputOutputError";
}

const char* wordsFor(Remedy remedy) {
  switch (remedy) {
    case Remedy::Salvage:
      return " decrypt_with_report and decrypt_file restore what is left with salvage=True.";
    case Remedy::AllowChaos:
      return " Pass allow_chaos=True.";
    case Remedy::RaisePassphraseCost:
      return " Raise it with Keyring(key, max_passphrase_cost=...).";
    case Remedy::RaisePixelLimit:
      return " If the picture is that large, raise the limit with max_pixels.";
    case Remedy::AllowWeakPassphrase:
      return " allow_weak_passphrase=True accepts the risk.";
    case Remedy::Replace:
      return " Or pass force=True to replace it.";
    case Remedy::PassOrHideWhole:
      return R"( Look at it, then pass if_none="pass" or if_none="whole".)";
    case Remedy::HideAsFile:
      return " as_file=True encrypts any file whole.";
    case Remedy::LeaveOutExtras:
      return " veil=True or as_file=True keeps it all, and pixels_only=True leaves the rest out.";
    case Remedy::OpenSidecarAlone:
      return " To get that original, name the sidecar in place of the picture.";
    case Remedy::SayMaskColour:
      return R"( Pass mask_hides="dark" to hide the marks, or mask_hides="light" to hide all else.)";
    default:
      return "";
  }
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) try {
  std::rethrow_exception(thrown);
} catch (const Error& error) {
  const nb::object exception = exceptionOf(error);
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
}

}  // namespace

nb::object exceptionOf(const Error& error, const std::string& prefix) {
  const std::string message = prefix + error.what() + wordsFor(error.remedy());
  const nb::object type = nb::module_::import_("chaoscrypt.errors").attr(classOf(error.code()));
  return type(bytesOf(message).attr("decode")("utf-8", "replace"));
}

void translateErrors() {
  nb::register_exception_translator(translate);
}

}  // namespace chaoscrypt::python
